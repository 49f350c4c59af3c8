/** Reads the DDL of one dialect, and writes that of another. */
@NullMarked
package io.dataxosgi.kit.jdbc.translate;

import org.jspecify.annotations.NullMarked;
