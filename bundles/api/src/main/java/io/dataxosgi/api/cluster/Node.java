package io.dataxosgi.api.cluster;

import java.util.Optional;

/**
 * A node of a cluster at one moment.
 *
 * @param id is new each time the node joins; empty for one that is listed, but not in the cluster
 * @param local whether it is this process
 * @param capacity the number of channels that keep it fully busy
 * @param standing empty if it is absent, or does not answer
 */
public record Node(String id, String address, boolean local, int capacity, Optional<Worker.Standing> standing) {}
