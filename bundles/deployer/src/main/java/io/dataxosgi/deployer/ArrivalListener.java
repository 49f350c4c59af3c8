package io.dataxosgi.deployer;

import io.dataxosgi.api.plugin.Deployment;
import java.util.concurrent.atomic.AtomicBoolean;
import org.osgi.framework.AllServiceListener;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleListener;
import org.osgi.framework.ServiceEvent;

/** Notices new bundles and services, since one of them may be what a waiting jar needs. */
final class ArrivalListener implements BundleListener, AllServiceListener {
    private final BundleStates states;
    private final AtomicBoolean any = new AtomicBoolean();

    ArrivalListener(BundleStates states) {
        this.states = states;
    }

    /** Whether anything has arrived since the last call. */
    boolean take() {
        return any.getAndSet(false);
    }

    @Override
    public void bundleChanged(BundleEvent event) {
        if (event.getType() == BundleEvent.INSTALLED || event.getType() == BundleEvent.UPDATED) {
            any.set(true);
        }
    }

    /** What a copy registers on its way to failing must not set off the next try. */
    @Override
    public void serviceChanged(ServiceEvent event) {
        Bundle owner = event.getServiceReference().getBundle();
        if (event.getType() == ServiceEvent.REGISTERED
                && owner != null
                && (owner.getState() == Bundle.ACTIVE
                        || states.standing(owner.getBundleId()) != Deployment.Standing.ON_TRIAL)) {
            any.set(true);
        }
    }
}
