package io.dataxosgi.engine.connector;

import io.dataxosgi.api.job.RefusedException;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.load.JobState;
import io.dataxosgi.engine.load.LoadJournal;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.engine.plugin.Roundings;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Split;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The job-wide parts of a job's reader and writer, and the steps that take both, in DataX's order. */
public final class Connectors {
    final RunContext run;
    final Job job;
    private final LoadJournal journal;
    private final ReaderJob reader;
    private final WriterJob writer;

    /** Opens nothing. The job may have stand-ins for the plugins of the journal's. */
    public Connectors(Job job, LoadJournal journal) {
        this.run = journal.state().run();
        this.job = job;
        this.journal = journal;
        this.reader = new ReaderJob(this);
        this.writer = new WriterJob(this);
    }

    /** For an inspection, which has no load. */
    public Connectors(Job job, JobState state) {
        this(job, new LoadJournal(state, Optional.empty()));
    }

    public ReaderJob reader() {
        return reader;
    }

    public WriterJob writer() {
        return writer;
    }

    public LoadJournal journal() {
        return journal;
    }

    /** May be called again, for a load that has turned out to be another than the plugins were opened for. */
    public void init() {
        onBothSides(reader::init, writer::init);
    }

    /** Fails if the job allows rounding in a column that it lacks. Only the writer of a new load has looked them all up. */
    public void checkRoundedColumns() {
        Roundings known = writer.context.roundings();
        known.name(job.reader().traits().columns());
        known.name(job.writer().traits().columns());
        reader.tables().forEach(table -> known.name(ReaderJob.columnsOf(table)));
        known.checkNames();
    }

    public void preCheck() {
        onBothSides(reader::preCheck, writer::preCheck);
    }

    /** A check goes on to the writer when the reader fails, so that the user learns of both at once. */
    private void onBothSides(Runnable readerStep, Runnable writerStep) {
        try {
            readerStep.run();
        } catch (JobException first) {
            if (job.dryRun() && !run.handle().isStopped()) {
                try {
                    writerStep.run();
                } catch (JobException second) {
                    throw new RefusedException(
                            RefusedException.Reason.INVALID,
                            List.of(Failures.describe(first), Failures.describe(second)));
                }
            }
            throw first;
        }
        writerStep.run();
    }

    public void prepare() {
        reader.prepare();
        writer.prepare();
    }

    /** Pairs each split of the reader with one of the writer. */
    public List<JournalEntry.Task> split() {
        List<Split> sources = reader.split();
        List<Split> targets = writer.split(sources);
        return IntStream.range(0, sources.size())
                .mapToObj(i -> JournalEntry.Task.of(sources.get(i), targets.get(i)))
                .toList();
    }

    public void post() {
        writer.post();
        reader.post();
    }

    /** Each step runs whatever became of the one before. */
    public void destroy() {
        reader.context.shield();
        reader.releaseSnapshot();
        writer.context.shield();
        writer.destroy();
        reader.destroy();
        closeIdleResources();
    }

    /** Closes what a step has handed on and no other has taken. Tasks cannot have it. */
    public void closeIdleResources() {
        reader.context.idleResources().close();
        writer.context.idleResources().close();
    }
}
