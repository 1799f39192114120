/**
 * A real Hive metastore on loopback, and tables with rows to put in it. Begin with {@link
 * dev.propolis.testkit.TestMetastore} or {@link dev.propolis.testkit.MetastoreExtension}.
 */
@NullMarked
package dev.propolis.testkit;

import org.jspecify.annotations.NullMarked;
