/** Task groups on the nodes of a cluster: what the submitting node and its workers do, and tell each other. */
@NullMarked
package io.dataxosgi.engine.cluster;

import org.jspecify.annotations.NullMarked;
