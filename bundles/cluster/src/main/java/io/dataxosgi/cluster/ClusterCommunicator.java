package io.dataxosgi.cluster;

import io.dataxosgi.api.cluster.Scheduler;
import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Collector;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Merges status on the submitting node as one process does. The tasks' status gets there in the same messages as their
 * rejected rows and checkpoints, which must not be overtaken by it.
 */
@Component(property = Communicator.MODE + "=" + Scheduler.DISTRIBUTE)
public final class ClusterCommunicator implements Communicator {
    private final Communicator local;

    @Activate
    public ClusterCommunicator(@Reference(target = "(" + MODE + "=" + STANDALONE + ")") Communicator local) {
        this.local = local;
    }

    @Override
    public Collector collector(Address owner) {
        return local.collector(owner);
    }

    @Override
    public Reporter reporter(Address owner, Reporter upstream) {
        return local.reporter(owner, upstream);
    }
}
