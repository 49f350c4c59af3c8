/** URLs, connections, sessions, faults and snapshots. */
@NullMarked
package io.dataxosgi.kit.jdbc.connect;

import org.jspecify.annotations.NullMarked;
