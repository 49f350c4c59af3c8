package io.dataxosgi.cluster;

import io.dataxosgi.api.cluster.Supervisor;
import io.dataxosgi.spi.JobException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** The task groups that this node has sent out and still waits for, and whether their workers are heard from. */
final class OpenRequests {
    private final int threads;
    private final Map<UUID, Request> open = new ConcurrentHashMap<>();
    private final AtomicInteger answering = new AtomicInteger();

    /** Takes the number of updates that the node can handle at once. */
    OpenRequests(int threads) {
        this.threads = threads;
    }

    /** One request, until it is closed. */
    final class Request implements AutoCloseable {
        private final UUID ticket = UUID.randomUUID();
        private final Supervisor supervisor;
        private final AtomicBoolean heard = new AtomicBoolean();
        private volatile boolean beingAnswered;

        private Request(Supervisor supervisor) {
            this.supervisor = supervisor;
        }

        UUID ticket() {
            return ticket;
        }

        /**
         * Whether its worker has reported since this was last asked. One that waits for this node, as for a console
         * that nobody reads, cannot.
         */
        boolean isAlive() {
            boolean keptWaiting = beingAnswered || answering.get() >= threads;
            return heard.getAndSet(false) || keptWaiting;
        }

        @Override
        public void close() {
            open.remove(ticket);
        }
    }

    Request open(Supervisor supervisor) {
        Request request = new Request(supervisor);
        open.put(request.ticket, request);
        return request;
    }

    /** Throws a {@link JobException} unless the request is open. */
    void confirm(UUID ticket) {
        find(ticket);
    }

    String tell(UUID ticket, String update) {
        Request request = find(ticket);
        request.beingAnswered = true;
        answering.incrementAndGet();
        try {
            return request.supervisor.tell(update);
        } finally {
            request.heard.set(true);
            request.beingAnswered = false;
            answering.decrementAndGet();
        }
    }

    private Request find(UUID ticket) {
        Request request = open.get(ticket);
        if (request == null) {
            throw new JobException("the task group has been taken from this node");
        }
        return request;
    }
}
