/** The reader and the writer that take any store, by a URI, and any format, by its name. */
@NullMarked
package io.dataxosgi.plugin.file;

import org.jspecify.annotations.NullMarked;
