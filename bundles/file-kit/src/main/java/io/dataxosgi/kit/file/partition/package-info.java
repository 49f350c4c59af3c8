/** Hive's folders such as {@code day=2026-01-05/}: their names, the rows that go there, and the columns that they give back. */
@NullMarked
package io.dataxosgi.kit.file.partition;

import org.jspecify.annotations.NullMarked;
