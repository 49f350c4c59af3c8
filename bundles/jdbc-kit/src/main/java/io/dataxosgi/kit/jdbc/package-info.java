/** The reader and the writer of any SQL database. A connector gives each of them its {@code Dialect}. */
@NullMarked
package io.dataxosgi.kit.jdbc;

import org.jspecify.annotations.NullMarked;
