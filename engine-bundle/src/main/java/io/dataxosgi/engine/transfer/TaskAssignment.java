package io.dataxosgi.engine.transfer;

import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.engine.task.GroupPlan;
import io.dataxosgi.engine.task.TaskPlan;
import io.dataxosgi.spi.Split;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Pairs the reader's splits with the writer's, and deals the tasks fairly to task groups. */
final class TaskAssignment {
    private static final double TOTAL_WORK = 1e9;

    private TaskAssignment() {}

    /** Makes as many groups for each node, as one node with a group more would set the pace of the whole job. */
    static List<GroupPlan> deal(
            List<Split> sources, List<Split> targets, int wanted, int channelsPerGroup, int nodes, Random random) {
        double totalWeight = sources.stream().mapToDouble(Split::weight).sum();
        Map<Integer, List<TaskPlan>> stages = new TreeMap<>();
        for (int id : order(sources, targets, Math.min(wanted, sources.size()), random)) {
            Split source = sources.get(id);
            Split target = targets.get(id);
            long work = Math.max(1, Math.round(source.weight() / totalWeight * TOTAL_WORK));
            String from = StoredJson.encode(source.state());
            TaskPlan task = new TaskPlan(id, from, StoredJson.encode(target.state()), target.table(), work, 1, null);
            stages.computeIfAbsent(target.stage(), stage -> new ArrayList<>()).add(task);
        }
        List<GroupPlan> plans = new ArrayList<>();
        stages.forEach((stage, tasks) -> {
            int channels = Math.min(wanted, tasks.size());
            int fewest = (channels - 1) / channelsPerGroup + 1;
            int groups = Math.min(channels, ((fewest - 1) / nodes + 1) * nodes);
            List<List<TaskPlan>> hands = Stream.<List<TaskPlan>>generate(ArrayList::new)
                    .limit(groups)
                    .toList();
            for (int i = 0; i < tasks.size(); i++) {
                // Dealt by channel, so that a group with one more channel gets its share of the tasks.
                hands.get(i % channels % groups).add(tasks.get(i));
            }
            for (int i = 0; i < groups; i++) {
                int share = channels / groups + (i < channels % groups ? 1 : 0);
                plans.add(new GroupPlan(plans.size(), stage, share, hands.get(i)));
            }
        });
        return plans;
    }

    /** Takes a task from each resource in turn, so that none bears all the channels. Without resources, shuffles. */
    private static List<Integer> order(List<Split> sources, List<Split> targets, int channels, Random random) {
        List<Deque<Integer>> bySource = byResource(sources);
        List<Deque<Integer>> byTarget = byResource(targets);
        Deque<Deque<Integer>> buckets = new ArrayDeque<>(byTarget.size() > bySource.size() ? byTarget : bySource);
        List<Integer> order = new ArrayList<>();
        while (!buckets.isEmpty()) {
            Deque<Integer> bucket = buckets.remove();
            order.add(bucket.remove());
            if (!bucket.isEmpty()) {
                buckets.add(bucket);
            }
        }
        // One channel has nothing to balance, and keeps the reader's order.
        if (channels > 1
                && sources.get(0).resource().isEmpty()
                && targets.get(0).resource().isEmpty()) {
            Collections.shuffle(order, random);
        }
        return order;
    }

    private static List<Deque<Integer>> byResource(List<Split> splits) {
        Map<String, Deque<Integer>> buckets = new LinkedHashMap<>();
        for (int id = 0; id < splits.size(); id++) {
            buckets.computeIfAbsent(splits.get(id).resource(), resource -> new ArrayDeque<>())
                    .add(id);
        }
        return List.copyOf(buckets.values());
    }
}
