/** Delimited text as a format, and how {@code copy} infers the table in such a file. */
@NullMarked
package io.dataxosgi.format.text;

import org.jspecify.annotations.NullMarked;
