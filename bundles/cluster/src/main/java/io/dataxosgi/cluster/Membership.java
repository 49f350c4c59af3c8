package io.dataxosgi.cluster;

import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLSocket;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteException;
import org.apache.ignite.Ignition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps this node in its cluster: it joins, and joins again whenever it has been dropped or left alone. */
final class Membership implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Membership.class);
    private static final Duration LOOK_INTERVAL = Duration.ofSeconds(10);
    private static final Duration JOIN_WAIT = Duration.ofMinutes(2);
    private static final int PROBE_MILLIS = 2000;

    private enum Peer {
        OURS,
        FOREIGN,
        DOWN
    }

    private final NodeSettings.Network network;
    private final Path work;
    private final Calls.LocalNode localNode;
    private final Thread keeper = new Thread(this::keep, "datax-cluster");
    private @Nullable Ignite ignite;
    private @Nullable String problem;
    private @Nullable String dropped;
    private boolean closed;

    Membership(NodeSettings.Network network, Path work, Calls.LocalNode localNode) {
        this.network = network;
        this.work = work;
        this.localNode = localNode;
        // Ignite finds its parts through it, and its threads inherit it.
        keeper.setContextClassLoader(Membership.class.getClassLoader());
        keeper.setDaemon(true);
        keeper.start();
    }

    NodeSettings.Network network() {
        return network;
    }

    /** Waits while the node is joining, and throws if it cannot. */
    synchronized Ignite ignite() {
        try {
            await(JOIN_WAIT, () -> ignite != null || problem != null);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (ignite == null) {
            throw new JobException(Objects.requireNonNullElse(
                    problem, network.address() + " has not joined its cluster yet; see data/log/karaf.log"));
        }
        return ignite;
    }

    private void keep() {
        try {
            while (!isClosed()) {
                try {
                    Ignite joined = join();
                    int size = joined.cluster().nodes().size();
                    LOG.info("{} is in a cluster of {}", network.address(), size);
                    stay(joined);
                } catch (RuntimeException | LinkageError e) {
                    cannotJoin(e);
                } finally {
                    leave();
                }
            }
        } catch (InterruptedException e) {
            LOG.debug("{} stops joining", network.address(), e);
        }
    }

    private Ignite join() {
        if (!Files.isReadable(network.keys())) {
            throw new JobException(
                    network.keys() + " cannot be read; copy it from this node's folder of \"datax cluster init\"");
        }
        Ignite joined = start();
        localNode.openIn(joined);
        synchronized (this) {
            ignite = joined;
            problem = null;
            notifyAll();
        }
        return joined;
    }

    /** Ignite gives up at the first foreign certificate, so one misplaced key would keep all other nodes out. */
    private Ignite start() {
        try {
            return Ignition.start(IgniteSetup.of(network, network.members(), work, this::drop));
        } catch (IgniteException e) {
            List<String> others = new ArrayList<>(network.members());
            if (!others.removeIf(member -> probe(member) == Peer.FOREIGN)) {
                throw e;
            }
            LOG.warn(
                    "{} passes over the members whose cluster.p12 is of another cluster than its own: {}",
                    network.address(),
                    network.members().stream()
                            .filter(member -> !others.contains(member))
                            .toList());
            others.add(network.address());
            return Ignition.start(IgniteSetup.of(network, others, work, this::drop));
        }
    }

    /** Ignite never merges two clusters, so a node that started or was cut off by itself must notice the others. */
    private void stay(Ignite joined) throws InterruptedException {
        // One sighting may be of a member that is just joining this node.
        for (int sightings = 0; sightings < 2; ) {
            synchronized (this) {
                await(LOOK_INTERVAL, () -> dropped != null);
                if (closed || dropped != null) {
                    LOG.warn("{} leaves the cluster: {}", network.address(), closed ? "it was told to" : dropped);
                    return;
                }
            }
            sightings = isAlone(joined) && seesAnother() && isAlone(joined) ? sightings + 1 : 0;
        }
        LOG.warn("{} is alone although other members are up, and joins again", network.address());
    }

    private static boolean isAlone(Ignite joined) {
        return joined.cluster().nodes().size() == 1;
    }

    private boolean seesAnother() {
        return network.members().stream()
                .filter(member -> !member.equals(network.address()))
                .anyMatch(member -> probe(member) == Peer.OURS);
    }

    private Peer probe(String member) {
        if (isClosed()) {
            return Peer.DOWN;
        }
        try (SSLSocket socket = (SSLSocket)
                IgniteSetup.tls(network.keys()).create().getSocketFactory().createSocket()) {
            socket.connect(
                    new InetSocketAddress(NodeSettings.Network.host(member), NodeSettings.Network.port(member)),
                    PROBE_MILLIS);
            socket.setSoTimeout(PROBE_MILLIS);
            socket.startHandshake();
            return Peer.OURS;
        } catch (IOException e) {
            LOG.debug("no handshake with {}", member, e);
            return e.getCause() instanceof CertificateException ? Peer.FOREIGN : Peer.DOWN;
        }
    }

    private synchronized void cannotJoin(Throwable failure) throws InterruptedException {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String reason = network.address() + " cannot join its cluster: "
                + (failure instanceof JobException
                        ? failure.getMessage()
                        : cause + "; check " + NodeSettings.FILE
                                + ", that the address is this machine's, and that its ports are free");
        if (!reason.equals(problem)) {
            LOG.error(reason, failure);
        }
        problem = reason;
        notifyAll();
        await(LOOK_INTERVAL, () -> false);
    }

    private synchronized void drop(String reason) {
        dropped = reason;
        notifyAll();
    }

    private void leave() {
        synchronized (this) {
            ignite = null;
        }
        Ignition.stop(IgniteSetup.NAME, true);
        synchronized (this) {
            dropped = null;
        }
    }

    private synchronized void await(Duration most, BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + most.toNanos();
        for (long left = most.toNanos();
                !closed && !condition.getAsBoolean() && left > 0;
                left = deadline - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    /** Returns once the ports are free. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        try {
            keeper.join(JOIN_WAIT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
