/**
 * Throwaway database servers on loopback. A test takes one from {@link io.dataxosgi.testkit.server.SharedServer}; any
 * other program calls {@link io.dataxosgi.testkit.server.ServerKind#start}.
 */
@NullMarked
package io.dataxosgi.testkit.server;

import org.jspecify.annotations.NullMarked;
