package io.dataxosgi.cluster;

import com.google.gson.Gson;
import io.dataxosgi.api.cluster.Node;
import io.dataxosgi.api.cluster.Scheduler;
import io.dataxosgi.api.cluster.Supervisor;
import io.dataxosgi.api.cluster.Worker;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.spi.JobException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.ignite.Ignite;
import org.apache.ignite.cluster.ClusterNode;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This server as a node. It is published even if the node cannot join, so that jobs and commands can say why. */
@Component(
        immediate = true,
        service = Scheduler.class,
        configurationPid = NodeSettings.PID,
        property = Communicator.MODE + "=" + Scheduler.DISTRIBUTE)
public final class IgniteScheduler implements Scheduler {
    private static final Logger LOG = LoggerFactory.getLogger(IgniteScheduler.class);
    private static final Gson GSON = new Gson();
    private static final Duration HAND_OVER_WAIT = Duration.ofSeconds(20);

    private record Survey(int capacity, Worker.Standing standing) {}

    private final Worker worker;
    private final Path etc;
    private final Path work;
    private final OpenRequests requests = new OpenRequests(IgniteSetup.CALL_THREADS);
    private volatile @Nullable Membership membership;
    private volatile String problem = "this node is starting";
    private volatile int capacity = 1;

    @Activate
    public IgniteScheduler(@Reference JobService engine, BundleContext context, Map<String, Object> settings) {
        this.worker = engine.worker();
        this.etc = Path.of(context.getProperty("karaf.etc"));
        this.work = context.getDataFile("ignite").toPath().toAbsolutePath();
        configure(settings);
    }

    /** A faulty value leaves a node that is in its cluster as it is. */
    @Modified
    void configure(Map<String, Object> values) {
        NodeSettings settings;
        try {
            settings = NodeSettings.of(values, etc);
        } catch (JobException e) {
            problem = String.valueOf(e.getMessage());
            LOG.warn(problem);
            return;
        }
        capacity = settings.capacity();
        worker.limit(settings.recordsPerSecond());
        Membership current = membership;
        if (current == null || !current.network().equals(settings.network())) {
            boolean drained = worker.standing().draining();
            leave();
            worker.drain(drained);
            membership = new Membership(settings.network(), work, new Calls.LocalNode(this::survey, worker, requests));
        }
    }

    /** Hands over the task groups first, as far as they can move in time. */
    @Deactivate
    void leave() {
        Membership current = membership;
        if (current == null) {
            return;
        }
        worker.drain(true);
        try {
            worker.awaitIdle(HAND_OVER_WAIT);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        current.close();
        worker.drain(false);
    }

    @Override
    public List<Node> nodes() {
        Membership current = membership();
        Ignite ignite = current.ignite();
        Map<ClusterNode, Calls.Reply> replies = new LinkedHashMap<>();
        for (ClusterNode member : Calls.guarded(() -> ignite.cluster().nodes())) {
            replies.put(member, member.isLocal() ? this::survey : ask(ignite, member));
        }
        List<Node> nodes = new ArrayList<>();
        replies.forEach((member, reply) -> nodes.add(describe(member, reply)));
        Set<String> present = nodes.stream().map(Node::address).collect(Collectors.toSet());
        current.network().members().stream()
                .filter(address -> !present.contains(address))
                .forEach(address -> nodes.add(new Node("", address, false, 0, Optional.empty())));
        nodes.sort(Comparator.comparing(Node::address));
        return nodes;
    }

    private static Calls.Reply ask(Ignite ignite, ClusterNode member) {
        try {
            return new Calls(ignite, member.id()).survey();
        } catch (JobException e) {
            return () -> {
                throw e;
            };
        }
    }

    private static Node describe(ClusterNode member, Calls.Reply reply) {
        String id = member.id().toString();
        String address = member.attribute(IgniteSetup.ADDRESS);
        try {
            Survey survey = GSON.fromJson(reply.await(), Survey.class);
            return new Node(id, address, member.isLocal(), survey.capacity(), Optional.of(survey.standing()));
        } catch (JobException e) {
            LOG.warn("{} does not answer: {}", address, e.getMessage());
            return new Node(id, address, member.isLocal(), 0, Optional.empty());
        }
    }

    @Override
    public List<Node> spread(List<Integer> channels, List<Node> candidates) {
        return LoadBalancer.of(channels, candidates, new Random());
    }

    @Override
    public void run(Node node, String order, Supervisor supervisor) {
        try (OpenRequests.Request open = requests.open(supervisor)) {
            Calls calls = new Calls(membership().ignite(), UUID.fromString(node.id()));
            calls.work(open, order).await();
        }
    }

    private String survey() {
        return GSON.toJson(new Survey(capacity, worker.standing()));
    }

    private Membership membership() {
        Membership current = membership;
        if (current == null) {
            throw new JobException(problem);
        }
        return current;
    }
}
