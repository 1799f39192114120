/**
 * HDFS and S3, through Hadoop's file systems. Hadoop keeps its security mode in static fields, so
 * it runs in class loaders of its own, and no class here names one of its types. Internal to
 * Propolis.
 */
@NullMarked
package dev.propolis.storage.hadoop;

import org.jspecify.annotations.NullMarked;
