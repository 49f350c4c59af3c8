package io.dataxosgi.itests.karaf;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Collector;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import java.util.Map;
import org.osgi.framework.Constants;

/** Outranks the stock communicator with one that records the final reports passing through it. */
public final class CommunicatorBundle extends JournalingBundle implements Communicator {
    @Override
    void registerServices() {
        register(Communicator.class, this, Map.of(MODE, STANDALONE, Constants.SERVICE_RANKING, 10));
    }

    @Override
    public Collector collector(Address owner) {
        return new OnePart(owner);
    }

    @Override
    public Reporter reporter(Address owner, Reporter upstream) {
        return totals -> {
            if (totals.state().isFinal()) {
                record((owner.group() < 0 ? "job " : "group ") + totals.state() + " " + totals.recordsWritten());
            }
            upstream.report(totals);
        };
    }

    /** Enough for a job of one task. */
    private static final class OnePart implements Collector {
        private final Address owner;
        private volatile Communication part;

        OnePart(Address owner) {
            this.owner = owner;
            this.part = Communication.waiting(owner);
        }

        @Override
        public void register(Address address) {}

        @Override
        public void accept(Communication latest) {
            part = latest;
        }

        @Override
        public Communication collect() {
            Communication last = part;
            return new Communication(owner, 1, last.state(), last.counters(), last.messages(), last.error());
        }
    }
}
