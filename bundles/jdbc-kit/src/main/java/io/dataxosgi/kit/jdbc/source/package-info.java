/** The reader's job and tasks: its tables and queries, their snapshot, and what is new in them. */
@NullMarked
package io.dataxosgi.kit.jdbc.source;

import org.jspecify.annotations.NullMarked;
