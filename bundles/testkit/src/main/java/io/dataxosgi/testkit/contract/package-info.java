/** The tests that every connector inherits. Start at {@link io.dataxosgi.testkit.contract.ConnectorContract}. */
@NullMarked
package io.dataxosgi.testkit.contract;

import org.jspecify.annotations.NullMarked;
