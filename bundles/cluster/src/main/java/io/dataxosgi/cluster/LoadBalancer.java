package io.dataxosgi.cluster;

import io.dataxosgi.api.cluster.Node;
import io.dataxosgi.api.cluster.Worker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Gives each task group to the node that it leaves least loaded, against that node's capacity. */
final class LoadBalancer {
    private LoadBalancer() {}

    static List<Node> of(List<Integer> channels, List<Node> candidates, Random random) {
        // Jobs that start at the same moment see the same loads, and must not all choose the same node.
        List<Node> nodes = new ArrayList<>(candidates);
        Collections.shuffle(nodes, random);
        Map<Node, Integer> busy = new HashMap<>();
        nodes.forEach(node ->
                busy.put(node, node.standing().map(Worker.Standing::channels).orElse(0)));
        List<Node> chosen = new ArrayList<>();
        for (int more : channels) {
            Node freest = Collections.min(
                    nodes,
                    Comparator.comparingDouble(node -> (double) (busy.getOrDefault(node, 0) + more) / node.capacity()));
            busy.merge(freest, more, Integer::sum);
            chosen.add(freest);
        }
        return chosen;
    }
}
