/** The reader and the writer of PostgreSQL. */
@NullMarked
package io.dataxosgi.plugin.postgresql;

import org.jspecify.annotations.NullMarked;
