/** PostgreSQL's objects for a migration: reading them from its catalog, and spelling those of other dialects. */
@NullMarked
package io.dataxosgi.plugin.postgresql.schema;

import org.jspecify.annotations.NullMarked;
