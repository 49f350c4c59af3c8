/** Rows in the binary form of COPY, from and to cells. */
@NullMarked
package io.dataxosgi.plugin.postgresql.binary;

import org.jspecify.annotations.NullMarked;
