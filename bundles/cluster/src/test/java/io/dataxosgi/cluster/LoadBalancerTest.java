package io.dataxosgi.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.cluster.Node;
import io.dataxosgi.api.cluster.Worker;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoadBalancerTest {
    @Test
    void groupsGoWhereCapacityIsFree() {
        List<Node> nodes = List.of(node("small", 4, 0), node("large", 12, 0), node("busy", 8, 8));
        for (int seed = 0; seed < 20; seed++) {
            assertThat(LoadBalancer.of(Collections.nCopies(4, 2), nodes, new Random(seed)))
                    .extracting(Node::address)
                    .containsExactlyInAnyOrder("small", "large", "large", "large");
        }
    }

    @Test
    void equalNodesAreChosenAlike() {
        List<Node> nodes = List.of(node("a", 2, 0), node("b", 2, 0), node("c", 2, 0));
        Random random = new Random(1);
        assertThat(Stream.generate(
                                () -> LoadBalancer.of(List.of(1), nodes, random).get(0))
                        .limit(30))
                .containsAll(nodes);
    }

    private static Node node(String address, int capacity, int busy) {
        return new Node(
                address,
                address,
                false,
                capacity,
                Optional.of(new Worker.Standing(false, 0, busy, Map.of(), List.of())));
    }
}
