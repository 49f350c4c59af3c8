package io.dataxosgi.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.engine.task.GroupPlan;
import io.dataxosgi.engine.task.TaskPlan;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TaskAssignmentTest {
    private static List<Split> on(String... resources) {
        return Stream.of(resources).map(Split.of(State.EMPTY)::onResource).toList();
    }

    private static List<Integer> ids(GroupPlan group) {
        return group.tasks().stream().map(TaskPlan::id).toList();
    }

    @Test
    void equalNodesThatTakeGroupsInTurnDifferByOneChannelAtMost() {
        List<Split> splits = on("x".repeat(60).split(""));
        for (int nodes = 1; nodes <= 7; nodes++) {
            for (int wanted = 1; wanted <= splits.size(); wanted++) {
                int[] channels = new int[nodes];
                for (GroupPlan group : TaskAssignment.deal(splits, splits, wanted, 5, nodes, new Random(1))) {
                    assertThat(group.channels()).isBetween(1, 5);
                    channels[group.id() % nodes] += group.channels();
                }
                assertThat(channels[0] - channels[nodes - 1])
                        .as("%d channels on %d nodes", wanted, nodes)
                        .isBetween(0, 1);
            }
        }
    }

    @Test
    void everyTaskIsDealtOnceWithItsOwnPairAndEveryChannelHasWork() {
        Random random = new Random(5);
        for (int round = 0; round < 500; round++) {
            int tasks = random.nextInt(1, 80);
            int wanted = random.nextInt(1, 40);
            int perGroup = random.nextInt(1, 8);
            List<Split> splits = IntStream.range(0, tasks)
                    .mapToObj(i -> Split.of(State.EMPTY.with("i", i)))
                    .toList();

            List<GroupPlan> groups = TaskAssignment.deal(splits, splits, wanted, perGroup, 1, random);

            int channels = Math.min(wanted, tasks);
            assertThat(groups).hasSize((int) Math.ceil((double) channels / perGroup));
            assertThat(groups.stream().mapToInt(GroupPlan::channels).sum()).isEqualTo(channels);
            assertThat(groups.stream().flatMap(group -> ids(group).stream()).sorted())
                    .isEqualTo(IntStream.range(0, tasks).boxed().toList());
            for (GroupPlan group : groups) {
                assertThat(group.channels()).isBetween(channels / groups.size(), perGroup);
                assertThat(group.tasks().size())
                        .isBetween(tasks / channels * group.channels(), (tasks / channels + 1) * group.channels());
                assertThat(group.tasks())
                        .allMatch(task -> task.readerState().equals(task.writerState())
                                && StoredJson.decodeState(task.readerState()).number("i") == task.id());
            }
        }
    }

    @Test
    void tasksAlternateBetweenTheResourcesOfTheSideThatHasMore() {
        List<GroupPlan> groups =
                TaskAssignment.deal(on("x", "x", "x", "x", "x"), on("a", "a", "a", "b", "c"), 2, 5, 1, new Random(6));

        assertThat(ids(groups.get(0))).containsExactly(0, 3, 4, 1, 2);
    }

    @Test
    void tasksWithoutResourcesAreShuffledUnlessThereIsOneChannel() {
        List<Split> splits = Collections.nCopies(20, Split.of(State.EMPTY));
        List<Integer> inOrder = IntStream.range(0, 20).boxed().toList();

        assertThat(ids(TaskAssignment.deal(splits, splits, 2, 5, 1, new Random(7))
                        .get(0)))
                .isNotEqualTo(inOrder);
        assertThat(ids(TaskAssignment.deal(splits, splits, 1, 5, 1, new Random(7))
                        .get(0)))
                .isEqualTo(inOrder);
    }
}
