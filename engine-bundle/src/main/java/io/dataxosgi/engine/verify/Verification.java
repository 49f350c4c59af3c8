package io.dataxosgi.engine.verify;

import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.execution.Outcome;
import io.dataxosgi.engine.execution.Phases;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.execution.StatusFeed;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.job.JobOpener;
import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.load.JobState;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.task.Placement;
import io.dataxosgi.engine.transfer.Transfer;
import io.dataxosgi.engine.transfer.TransferPlan;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.Schema;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Compares a job's source, in the target's spelling, with the target. Only a difference costs a second pass. */
public final class Verification {
    private final RunContext run;
    private final ComparingWriter target;
    private final Job job;
    private final Connectors connectors;
    private final StatusFeed status;
    private final Outcome outcome;

    private final Goal goal;

    /** What is done about differences. */
    public enum Goal {
        COMPARE,
        /** Counts the rows that a repair would change. */
        PLAN,
        REPAIR
    }

    private Verification(RunContext run, Job real, Goal goal) {
        this.goal = goal;
        this.run = run;
        this.target = new ComparingWriter(real.writer(), real.environment()::newConverter);
        this.job = real.writtenBy(target);
        this.connectors = new Connectors(job, new JobState(run, real));
        this.status = run.status();
        this.outcome = run.outcome();
    }

    /** Verifies each entry of the job's content. */
    public static void run(RunContext run, Goal goal) {
        for (Job job : JobOpener.open(run).jobs()) {
            new Verification(run, job.inspected(), goal).verify();
        }
    }

    private void verify() {
        Phases phases = run.phases();
        outcome.onlyWritten(0);
        try {
            phases.run("init", connectors::init);
            phases.run("prepare", connectors.reader()::prepare);
            List<JournalEntry.Task> tasks = phases.call("split", connectors::split);
            phases.run("schedule", () -> compare(TransferPlan.of(job, connectors, tasks, Placement.HERE)));
        } catch (Throwable e) {
            outcome.fail(e);
        } finally {
            phases.runRegardless("destroy", connectors::destroy);
        }
    }

    private void compare(TransferPlan sources) {
        if (goal == Goal.COMPARE) {
            judge(checksums(sources, target.tables()), sources);
            return;
        }
        Repair repair = new Repair(run, job, connectors, target);
        Checksums before = checksums(sources, target.keyedTables());
        if (status.totals().recordsDirty() > 0 || tables().allMatch(before::isEqual)) {
            judge(before, sources);
        } else if (repair.mend(before, pass -> read(pass, true, sources), goal == Goal.REPAIR)) {
            judgeRepaired(sources);
        }
    }

    private void judgeRepaired(TransferPlan sources) {
        Checksums after = checksums(sources, target.tables());

        if (!tables().allMatch(after::isEqual)) {
            job.log()
                    .tell(
                            Level.WARNING,
                            "the repair is committed, yet rows differ; the source may have changed, or a trigger or a generated column of the target gives other values");
        }

        judge(after, sources);
    }

    private void judge(Checksums checksums, TransferPlan sources) {
        outcome.readOneSnapshot(connectors.reader().sawOneSnapshot());
        long dirty = status.totals().recordsDirty();
        List<Integer> unequal =
                tables().filter(table -> !checksums.isEqual(table)).boxed().toList();
        if (unequal.isEmpty() && dirty == 0) {
            tables().mapToObj(checksums::describe).forEach(outcome::note);
            long rounded = status.totals().valuesRounded();
            if (rounded > 0) {
                outcome.note(rounded + (rounded == 1 ? " value was" : " values were")
                        + " rounded for the comparison, as job.setting.allowRounding allows");
            }
            return;
        }
        List<String> lines = new ArrayList<>(List.of("source and target differ"));
        if (dirty > 0) {
            lines.add(dirty + " of the source's rows cannot be converted to the target's types; mend them there");
        }
        if (!unequal.isEmpty()) {
            job.log().tell(Level.INFO, "the checksums differ; reading again to find the rows");
            Differences differences = checksums.suspects();
            read(differences, true, sources);
            for (int table : unequal) {
                lines.add(checksums.describe(table));
                differences.describe(table).forEach(line -> lines.add("  " + line));
            }
        }
        throw new JobException(String.join("\n", lines));
    }

    /** Rows that are equal as they are need no converting, which takes longer than reading them. */
    private Checksums checksums(TransferPlan sources, List<Schema> tables) {
        if (target.isLikeSource()) {
            Checksums unconverted = new Checksums(tables);
            read(unconverted, false, sources);
            if (tables().allMatch(unconverted::isEqual)) {
                return unconverted;
            }
        }
        Checksums converted = new Checksums(tables);
        read(converted, true, sources);
        return converted;
    }

    private IntStream tables() {
        return IntStream.range(0, target.tables().size());
    }

    /** The source comes last, so that the report has its counts. */
    private void read(ComparisonPass pass, boolean converting, TransferPlan sources) {
        target.begin(pass, converting);
        Job readBack = job.between(job.writer().through(target.reader()), List.of(), job.writer());
        Cancellation cancellation = run.handle().cancellation();
        Transfer.inspect(readBack, connectors.journal(), TransferPlan.of(job, target.ownSplits()), cancellation);
        if (status.totals().recordsDirty() > 0) {
            throw new JobException(status.totals().recordsDirty() + " of the target's rows cannot be read back, so it"
                    + " cannot be verified; the dirty rows say why");
        }
        Transfer.inspect(job, connectors.journal(), sources, cancellation);
    }
}
