package io.dataxosgi.testkit.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Stands between clients and a server on loopback, and breaks connections. It reads commits, so TLS must be off. */
public final class FaultProxy implements AutoCloseable {
    private static final Pattern COMMIT = Pattern.compile("(?i)(?<![a-z_])commit(?![a-z_])");
    private static final int LONGEST_COMMIT = 200;
    private static final int SMALLEST_ROWS = 4096;

    /** When a fault strikes. */
    public enum Moment {
        /** In place of a large packet of either side, as rows are. */
        AMID_ROWS,
        /** The server never gets the commit. */
        BEFORE_COMMIT,
        /** The server gets the commit, and the fault at the same time. */
        DURING_COMMIT,
        /** The server's answer to the commit is lost. */
        AFTER_COMMIT
    }

    /** What becomes of the connection. */
    public enum Harm {
        /** Both ends learn that it is gone. */
        CUT,
        /** Only the client does, so the server keeps its transaction and locks. */
        ORPHAN,
        /** Neither end hears anything again. */
        FREEZE
    }

    private record Fault(Moment moment, Harm harm, AtomicInteger left, CompletableFuture<Void> struck) {}

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final int serverPort;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Fault armed;
    private volatile Map.@Nullable Entry<String, String> replacement;

    public FaultProxy(int serverPort) throws IOException {
        this.serverPort = serverPort;
        Programs.inBackground("fault-proxy", this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /**
     * Replaces the fault that is to come.
     *
     * @param time which of the next such moments, counted from 1 over all connections
     * @return completes once the fault has struck
     */
    public CompletableFuture<Void> strike(Moment moment, int time, Harm harm) {
        Fault fault = new Fault(moment, harm, new AtomicInteger(time), new CompletableFuture<>());
        armed = fault;
        return fault.struck();
    }

    /** Has the server say another text of the same length, to stand in for a product that cannot be had. */
    public void replace(String said, String heard) {
        replacement = Map.entry(said, heard);
    }

    /** Withdraws the fault that is to come. */
    public void disarm() {
        armed = null;
    }

    /** Closes every connection, also those that a fault has left open. */
    public void reset() {
        sockets.forEach(this::close);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        reset();
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                connect(listener.accept());
            } catch (IOException e) {
                // The listener is closed, or the server is down.
            }
        }
    }

    private void connect(Socket client) throws IOException {
        sockets.add(client);
        try {
            Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
            sockets.add(server);
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            Link link = new Link(client, server);
            Programs.inBackground("fault-proxy", () -> link.pump(client, server));
            Programs.inBackground("fault-proxy", () -> link.pump(server, client));
        } catch (IOException e) {
            close(client);
            throw e;
        }
    }

    private void close(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class Link {
        private final Socket client;
        private final Socket server;
        private volatile boolean committing;
        private volatile boolean broken;

        Link(Socket client, Socket server) {
            this.client = client;
            this.server = server;
        }

        void pump(Socket from, Socket to) {
            byte[] packet = new byte[1 << 14];
            try {
                for (int size = from.getInputStream().read(packet);
                        size >= 0 && !broken;
                        size = from.getInputStream().read(packet)) {
                    Map.Entry<String, String> words = replacement;
                    if (words != null && from == server) {
                        String text = new String(packet, 0, size, ISO_8859_1).replace(words.getKey(), words.getValue());
                        System.arraycopy(text.getBytes(ISO_8859_1), 0, packet, 0, size);
                    }
                    pass(packet, size, to);
                }
            } catch (IOException e) {
                // One end has gone, as at the end of its stream.
            }
            if (!broken) {
                close(client);
                close(server);
            }
        }

        private void pass(byte[] packet, int size, Socket to) throws IOException {
            boolean asking = to.equals(server);
            boolean commit = asking
                    && size <= LONGEST_COMMIT
                    && COMMIT.matcher(new String(packet, 0, size, US_ASCII)).find();
            boolean answer = !asking && committing;
            committing = commit;
            if ((size >= SMALLEST_ROWS && strikes(Moment.AMID_ROWS))
                    || (commit && strikes(Moment.BEFORE_COMMIT))
                    || (answer && strikes(Moment.AFTER_COMMIT))) {
                return;
            }
            Fault during = commit ? due(Moment.DURING_COMMIT) : null;
            to.getOutputStream().write(packet, 0, size);
            if (during != null) {
                inflict(during);
            }
        }

        private boolean strikes(Moment moment) {
            Fault fault = due(moment);
            if (fault != null) {
                inflict(fault);
            }
            return fault != null;
        }

        private @Nullable Fault due(Moment moment) {
            Fault fault = armed;
            if (fault == null || fault.moment() != moment || fault.left().decrementAndGet() != 0) {
                return null;
            }
            broken = true;
            return fault;
        }

        private void inflict(Fault fault) {
            fault.struck().complete(null);
            if (fault.harm() != Harm.FREEZE) {
                close(client);
            }
            if (fault.harm() == Harm.CUT) {
                close(server);
            }
        }
    }
}
