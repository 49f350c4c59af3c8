package io.dataxosgi.deployer;

import java.util.Collection;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.hooks.bundle.CollisionHook;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Lets a deployed copy stand beside a bundle of the same name and version, such as the one that it replaces. */
@Component(service = {CollisionHook.class, SideBySide.class})
public final class SideBySide implements CollisionHook {
    private final Bundle deployer;

    @Activate
    public SideBySide(BundleContext context) {
        deployer = context.getBundle();
    }

    @Override
    public void filterCollisions(int operationType, Bundle target, Collection<Bundle> collisionCandidates) {
        // On installing, the target is the bundle that installs.
        collisionCandidates.removeIf(candidate -> target.equals(deployer) || BundleCopies.isCopy(candidate));
    }
}
