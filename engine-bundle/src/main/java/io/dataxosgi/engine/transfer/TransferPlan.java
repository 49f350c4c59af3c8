package io.dataxosgi.engine.transfer;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.connector.WriterJob;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.load.LoadJournal;
import io.dataxosgi.engine.load.UnfinishedLoad;
import io.dataxosgi.engine.task.Checkpoints;
import io.dataxosgi.engine.task.DirtyRows;
import io.dataxosgi.engine.task.GroupPlan;
import io.dataxosgi.engine.task.Pipeline;
import io.dataxosgi.engine.task.Placement;
import io.dataxosgi.engine.task.SharedSnapshot;
import io.dataxosgi.engine.task.TaskBudget;
import io.dataxosgi.engine.task.TaskPlan;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.Writer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** The task groups of one transfer, with what the reader and the writer have said about running them. */
public record TransferPlan(List<GroupPlan> groups, SharedSnapshot snapshot, Writer.Delivery delivery) {
    /** Deals the tasks to as many channels as both plugins allow, in groups so small that every node can have one. */
    public static TransferPlan of(Job job, Connectors connectors, List<JournalEntry.Task> tasks, Placement placement) {
        WriterJob writer = connectors.writer();
        SharedSnapshot snapshot = connectors.reader().shareSnapshot(writer.channels(), placement);
        connectors.closeIdleResources();
        List<GroupPlan> groups = TaskAssignment.deal(
                tasks.stream().map(task -> task.source().split()).toList(),
                tasks.stream().map(task -> task.target().split()).toList(),
                Math.max(1, Math.min(writer.channels(), snapshot.mostChannels())),
                job.core().channelsPerGroup(),
                placement.nodes(),
                new Random());
        UnaryOperator<TaskPlan> shaped = task -> task.reading(connectors
                .reader()
                .inputOf(tasks.get(task.id()).source().table())
                .orElse(null));
        return new TransferPlan(
                groups.stream()
                        .map(group -> new GroupPlan(
                                group.id(),
                                group.stage(),
                                group.channels(),
                                group.tasks().stream().map(shaped).toList()))
                        .toList(),
                snapshot,
                writer.delivery());
    }

    /** For plugins of the engine's own, which have no job-wide part and share their splits. */
    public static TransferPlan of(Job job, List<Split> splits) {
        List<GroupPlan> groups = TaskAssignment.deal(
                splits, splits, job.settings().channels(), job.core().channelsPerGroup(), 1, new Random());
        return new TransferPlan(groups, SharedSnapshot.NONE, Writer.Delivery.DIRECT);
    }

    /** What its tasks share in this process. Those of a resumed load start from the checkpoints that are known. */
    public Pipeline pipeline(Job job, LoadJournal journal, DirtyRows dirtyRows, BiConsumer<Integer, Sealed> onSeal) {
        Map<Integer, Sealed> known =
                journal.resumed().map(UnfinishedLoad::checkpoints).orElse(Map.of());
        TaskBudget budget = new TaskBudget(job.core(), channels());
        return new Pipeline(job, journal.info(), delivery, snapshot, new Checkpoints(known, onSeal), dirtyRows, budget);
    }

    /** Those of the widest stage. */
    int channels() {
        return Collections.max(groups.stream()
                .collect(groupingBy(GroupPlan::stage, summingInt(GroupPlan::channels)))
                .values());
    }
}
