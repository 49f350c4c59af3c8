/** Logical replication: a mirror's slot and publication, and the messages of pgoutput. */
@NullMarked
package io.dataxosgi.plugin.postgresql.changes;

import org.jspecify.annotations.NullMarked;
