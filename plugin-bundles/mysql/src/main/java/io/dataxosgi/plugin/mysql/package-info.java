/** The reader and the writer of MySQL and MariaDB. */
@NullMarked
package io.dataxosgi.plugin.mysql;

import org.jspecify.annotations.NullMarked;
