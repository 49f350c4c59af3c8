/** Hive's types, and what ORC and Parquet share. */
@NullMarked
package io.dataxosgi.kit.format.columnar;

import org.jspecify.annotations.NullMarked;
