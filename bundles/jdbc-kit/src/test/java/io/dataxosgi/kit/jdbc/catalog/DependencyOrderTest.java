package io.dataxosgi.kit.jdbc.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DependencyOrderTest {
    @Test
    void circlesStayTogetherAndFollowWhatTheyNeed() {
        int[][] needs = {{3}, {}, {4, 1}, {2}, {3, 5}, {5}, {0, 1}};

        assertThat(DependencyOrder.order(needs))
                .map(Arrays::toString)
                .containsExactly("[5]", "[1]", "[2, 3, 4]", "[0]", "[6]");
    }

    @Test
    void longChainNeedsNoDeepStack() {
        int count = 500_000;
        List<int[]> order = DependencyOrder.order(IntStream.range(0, count)
                .mapToObj(i -> i + 1 < count ? new int[] {i + 1} : new int[0])
                .toArray(int[][]::new));

        assertThat(order.size()).isEqualTo(count);
        assertThat(order.get(0)).containsExactly(count - 1);
    }
}
