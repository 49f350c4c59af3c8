/**
 * The reader and the writer of any SQL database. A connector implements {@link io.dataxosgi.kit.jdbc.dialect.Dialect}, and
 * gives it to a {@link io.dataxosgi.kit.jdbc.JdbcReader} and a {@link io.dataxosgi.kit.jdbc.JdbcWriter}.
 */
@NullMarked
package io.dataxosgi.kit.jdbc;

import org.jspecify.annotations.NullMarked;
