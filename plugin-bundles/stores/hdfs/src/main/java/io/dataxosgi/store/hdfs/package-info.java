/** HDFS and any other file system that Hadoop's client opens, and DataX's names for Hive's files there. */
@NullMarked
package io.dataxosgi.store.hdfs;

import org.jspecify.annotations.NullMarked;
