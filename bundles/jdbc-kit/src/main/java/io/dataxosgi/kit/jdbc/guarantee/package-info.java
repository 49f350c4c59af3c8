/** The writer's job and tasks under each guarantee: the ledger, staging tables, and publishing. */
@NullMarked
package io.dataxosgi.kit.jdbc.guarantee;

import org.jspecify.annotations.NullMarked;
