package io.dataxosgi.launcher;

import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.common.FactoryManager;
import org.apache.sshd.common.channel.Channel;
import org.apache.sshd.common.channel.ChannelListener;
import org.apache.sshd.common.io.IoServiceFactory;
import org.apache.sshd.common.io.nio2.Nio2ServiceFactoryFactory;
import org.apache.sshd.core.CoreModuleProperties;
import org.jspecify.annotations.Nullable;

/** The one place where Karaf's SSH client can be adjusted. Only {@code bin/client} loads this class. */
public final class BatchClientSockets extends Nio2ServiceFactoryFactory implements ChannelListener {
    /**
     * The server closes its socket once it has written a command's output, and what it has not sent by then is lost with
     * the client's next word. So it may be no further ahead than the client's own socket holds.
     */
    private static final long WINDOW = 64 << 10;

    private volatile @Nullable ChannelExec command;

    @Override
    public IoServiceFactory create(FactoryManager client) {
        CoreModuleProperties.WINDOW_SIZE.set(client, WINDOW);
        client.addChannelListener(this);
        IoServiceFactory sockets = super.create(client);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            boolean lost = isLost();
            // The JVM would wait 0.3 s for their threads, which is as long as a small job takes.
            sockets.close(true);
            if (lost) {
                System.err.println("datax: the connection to the server ended before the command did."
                        + " A job may have been cut off, or may still run; see bin/datax jobs");
                Runtime.getRuntime().halt(1);
            }
        }));
        return sockets;
    }

    @Override
    public void channelInitialized(Channel channel) {
        if (channel instanceof ChannelExec started) {
            command = started;
        }
    }

    /** Karaf's client takes a lost connection for success. */
    private boolean isLost() {
        ChannelExec sent = command;
        return sent != null && sent.isClosing() && sent.getExitStatus() == null;
    }
}
