/** The metastore, through its generated Thrift client alone. */
@NullMarked
package dev.propolis.internal.thrift;

import org.jspecify.annotations.NullMarked;
