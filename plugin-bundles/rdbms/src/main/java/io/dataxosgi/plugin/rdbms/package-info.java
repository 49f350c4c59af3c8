/** Reads and writes any database, through a JDBC driver that the operator supplies. */
@NullMarked
package io.dataxosgi.plugin.rdbms;

import org.jspecify.annotations.NullMarked;
