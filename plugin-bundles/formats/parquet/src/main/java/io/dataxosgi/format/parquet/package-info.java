/** Apache Parquet. */
@NullMarked
package io.dataxosgi.format.parquet;

import org.jspecify.annotations.NullMarked;
