package io.dataxosgi.launcher;

import org.apache.sshd.common.FactoryManager;
import org.apache.sshd.common.io.IoServiceFactory;
import org.apache.sshd.common.io.nio2.Nio2ServiceFactoryFactory;

/**
 * Has Karaf's SSH client close its sockets' threads when it exits. The JVM otherwise waits 0.3 s for them, which is as
 * long as a small job takes. Only {@code bin/client} loads this class.
 */
public final class ClosingSockets extends Nio2ServiceFactoryFactory {
    @Override
    public IoServiceFactory create(FactoryManager manager) {
        IoServiceFactory sockets = super.create(manager);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> sockets.close(true)));
        return sockets;
    }
}
