/** Plans the migration of a whole database: what goes where, and what is in its way. */
@NullMarked
package io.dataxosgi.kit.jdbc.migrate;

import org.jspecify.annotations.NullMarked;
