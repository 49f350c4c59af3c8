/** The binary log of MySQL and MariaDB: its events, and the rows and statements in them. */
@NullMarked
package io.dataxosgi.plugin.mysql.binlog;

import org.jspecify.annotations.NullMarked;
