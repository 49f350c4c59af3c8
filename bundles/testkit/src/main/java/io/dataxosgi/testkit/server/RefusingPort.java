package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds a loopback port, and hangs up on whoever connects. Unlike a free port, nothing else can take its place. */
public final class RefusingPort implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

    private final AtomicInteger connections = new AtomicInteger();

    public RefusingPort() throws IOException {
        Programs.inBackground("refusing-port", this::refuse);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** How many have connected. Each is counted before it is turned away. */
    public int connections() {
        return connections.get();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void refuse() {
        while (!listener.isClosed()) {
            try (Socket client = listener.accept()) {
                connections.incrementAndGet();
            } catch (IOException e) {
                // The listener is closed.
            }
        }
    }
}
