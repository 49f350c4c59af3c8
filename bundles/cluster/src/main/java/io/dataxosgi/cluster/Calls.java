package io.dataxosgi.cluster;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.api.cluster.Supervisor;
import io.dataxosgi.api.cluster.Worker;
import io.dataxosgi.spi.JobException;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.ignite.Ignite;
import org.apache.ignite.IgniteCompute;
import org.apache.ignite.IgniteException;
import org.apache.ignite.cluster.ClusterTopologyException;
import org.apache.ignite.lang.IgniteCallable;
import org.apache.ignite.lang.IgniteFuture;
import org.apache.ignite.lang.IgniteFutureTimeoutException;
import org.apache.ignite.resources.IgniteInstanceResource;
import org.jspecify.annotations.Nullable;

/**
 * What this node asks of another, each as a job of Ignite's that gives a text. Ignite ends a call when its node leaves the
 * cluster, but not when only the data port is cut off, so no call here waits for ever on a node that shows no life.
 */
record Calls(Ignite ignite, UUID node) {
    /** Marks a reply as a refusal. As an exception, that would fill both nodes' logs with Ignite's stack traces. */
    private static final String REFUSED = "!";

    /** So many failure times pass before silence counts, so that Ignite's own verdict comes first. */
    private static final int PATIENCE = 3;

    /**
     * What the calls reach on the node that they are sent to.
     *
     * @param survey gives the node's standing and capacity
     */
    record LocalNode(Supplier<String> survey, Worker worker, OpenRequests requests) {
        void openIn(Ignite ignite) {
            ignite.cluster().nodeLocalMap().put(LocalNode.class, this);
        }
    }

    /** A call that is under way. */
    interface Reply {
        /** Throws a {@link JobException} if the node has refused, or is lost. */
        String await();
    }

    Reply survey() {
        return ask(new Survey());
    }

    Reply work(OpenRequests.Request request, String text) {
        Work work = new Work(ignite.cluster().localNode().id(), request.ticket(), text);
        return send(compute -> compute.withExecutor(IgniteSetup.GROUPS).callAsync(work), request::isAlive);
    }

    /** A question that is answered at once, even while updates take up all of the usual threads. */
    private Reply ask(Call question) {
        return send(compute -> compute.withExecutor(IgniteSetup.GROUPS).callAsync(question), () -> false);
    }

    /** Ignite's own failover would repeat the same order, with the tasks that are done and attempts that are used. */
    private Reply send(Function<IgniteCompute, IgniteFuture<String>> call, BooleanSupplier isAlive) {
        long millis = PATIENCE * ignite.configuration().getFailureDetectionTimeout();
        IgniteFuture<String> future = guarded(() ->
                call.apply(ignite.compute(ignite.cluster().forNodeId(node)).withNoFailover()));
        return () -> {
            String reply = guarded(() -> await(future, millis, isAlive));
            if (reply.startsWith(REFUSED)) {
                throw new JobException(reply.substring(REFUSED.length()));
            }
            return reply;
        };
    }

    private static String await(IgniteFuture<String> future, long millis, BooleanSupplier isAlive) {
        while (true) {
            try {
                return future.get(millis);
            } catch (IgniteFutureTimeoutException e) {
                if (!isAlive.getAsBoolean()) {
                    throw new JobException(
                            "it is in the cluster, but has been silent for " + TimeUnit.MILLISECONDS.toSeconds(millis)
                                    + " s; check that the nodes reach each other's data ports",
                            e);
                }
            }
        }
    }

    /** Ignite throws an IllegalStateException once it is stopping. */
    static <T> T guarded(Supplier<T> step) {
        try {
            return step.get();
        } catch (ClusterTopologyException e) {
            throw new JobException("it has left the cluster", e);
        } catch (IgniteException | IllegalStateException e) {
            throw new JobException(
                    "the call to it failed: " + String.valueOf(e.getMessage()).replaceFirst("(?s) ?[\\[\n].*", ""), e);
        }
    }

    private abstract static class Call implements IgniteCallable<String> {
        private static final long serialVersionUID = 1L;

        @IgniteInstanceResource
        private transient @Nullable Ignite ignite;

        abstract String at(LocalNode localNode, Ignite here);

        @Override
        public final String call() {
            Ignite here = requireNonNull(ignite);
            try {
                return here.cluster().nodeLocalMap().get(LocalNode.class) instanceof LocalNode localNode
                        ? at(localNode, here)
                        : REFUSED + "it is still starting";
            } catch (JobException e) {
                return REFUSED + e.getMessage();
            }
        }
    }

    private static final class Survey extends Call {
        private static final long serialVersionUID = 1L;

        @Override
        String at(LocalNode localNode, Ignite here) {
            return localNode.survey().get();
        }
    }

    private static final class Work extends Call {
        private static final long serialVersionUID = 1L;

        private final UUID submitter;
        private final UUID ticket;
        private final String order;

        Work(UUID submitter, UUID ticket, String order) {
            this.submitter = submitter;
            this.ticket = ticket;
            this.order = order;
        }

        @Override
        String at(LocalNode localNode, Ignite here) {
            Calls back = new Calls(here, submitter);
            BooleanSupplier awaited =
                    () -> back.ask(new Confirm(ticket)).await().isEmpty();
            Supervisor supervisor = update -> back.send(compute -> compute.callAsync(new Tell(ticket, update)), awaited)
                    .await();
            localNode.worker().work(order, supervisor);
            return "";
        }
    }

    /** Is refused once the submitting node has given the order up. */
    private static final class Confirm extends Call {
        private static final long serialVersionUID = 1L;

        private final UUID ticket;

        Confirm(UUID ticket) {
            this.ticket = ticket;
        }

        @Override
        String at(LocalNode localNode, Ignite here) {
            localNode.requests().confirm(ticket);
            return "";
        }
    }

    private static final class Tell extends Call {
        private static final long serialVersionUID = 1L;

        private final UUID ticket;
        private final String update;

        Tell(UUID ticket, String update) {
            this.ticket = ticket;
            this.update = update;
        }

        @Override
        String at(LocalNode localNode, Ignite here) {
            return localNode.requests().tell(ticket, update);
        }
    }
}
