/** The client of Hive's metastore, for its own tables and for Iceberg's. */
@NullMarked
package io.dataxosgi.kit.metastore;

import org.jspecify.annotations.NullMarked;
