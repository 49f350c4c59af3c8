package io.dataxosgi.communicator;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Collector;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import org.osgi.service.component.annotations.Component;

/** Passes status up by plain calls. */
@Component(property = Communicator.MODE + "=" + Communicator.STANDALONE)
public final class StandaloneCommunicator implements Communicator {
    @Override
    public Collector collector(Address owner) {
        return new MergingCollector(owner);
    }

    @Override
    public Reporter reporter(Address owner, Reporter upstream) {
        return upstream;
    }
}
