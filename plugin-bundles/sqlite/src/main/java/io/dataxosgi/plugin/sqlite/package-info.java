/** The reader and the writer of SQLite files. */
@NullMarked
package io.dataxosgi.plugin.sqlite;

import org.jspecify.annotations.NullMarked;
