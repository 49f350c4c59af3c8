/** Iceberg's tables, on its own library. Their files go through the stores. */
@NullMarked
package io.dataxosgi.plugin.iceberg;

import org.jspecify.annotations.NullMarked;
