package io.dataxosgi.itests.engine;

import io.dataxosgi.api.cluster.Node;
import io.dataxosgi.api.cluster.Scheduler;
import io.dataxosgi.api.cluster.Supervisor;
import io.dataxosgi.api.cluster.Worker;
import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Collector;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.communicator.StandaloneCommunicator;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.testkit.TestEngine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Other engines of this process as a cluster, whose nodes a test can cut off. The submitting node takes no share. */
final class MemoryCluster implements Scheduler, Communicator {
    private final Communicator local = new StandaloneCommunicator();
    private final Map<String, Member> members = new TreeMap<>();
    private final AtomicInteger turn = new AtomicInteger();

    static final class Member {
        final Worker worker;
        final List<CompletableFuture<Void>> orders = new CopyOnWriteArrayList<>();
        /** Completed to give the node up, while it goes on working. */
        final CompletableFuture<Void> lost = new CompletableFuture<>();

        Member(Worker worker) {
            this.worker = worker;
        }

        void lose() {
            lost.completeExceptionally(new JobException("it has left the cluster"));
        }

        void awaitEnd() {
            orders.forEach(order -> order.exceptionally(failure -> null).join());
        }
    }

    Member add(String address, TestEngine engine) {
        Member member = new Member(engine.open().worker());
        members.put(address, member);
        return member;
    }

    @Override
    public List<Node> nodes() {
        return members.entrySet().stream()
                .filter(member -> !member.getValue().lost.isDone())
                .map(member -> new Node(
                        member.getKey(),
                        member.getKey(),
                        false,
                        1,
                        Optional.of(member.getValue().worker.standing())))
                .toList();
    }

    @Override
    public List<Node> spread(List<Integer> channels, List<Node> candidates) {
        return channels.stream()
                .map(group -> candidates.get(turn.getAndIncrement() % candidates.size()))
                .toList();
    }

    @Override
    public void run(Node node, String order, Supervisor supervisor) {
        Member member = members.get(node.id());
        CompletableFuture<Void> work = new CompletableFuture<>();
        member.orders.add(work);
        work.completeAsync(
                () -> {
                    member.worker.work(order, supervisor);
                    return null;
                },
                task -> new Thread(task).start());
        try {
            CompletableFuture.anyOf(work, member.lost).join();
        } catch (CompletionException e) {
            throw (RuntimeException) e.getCause();
        }
    }

    @Override
    public Collector collector(Address owner) {
        return local.collector(owner);
    }

    @Override
    public Reporter reporter(Address owner, Reporter upstream) {
        return upstream;
    }
}
