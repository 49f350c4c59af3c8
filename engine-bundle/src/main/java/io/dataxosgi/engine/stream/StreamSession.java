package io.dataxosgi.engine.stream;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.execution.Phases;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.rejected.RejectedRow;
import io.dataxosgi.engine.task.TaskGroupContainer;
import io.dataxosgi.engine.task.TransformerChain;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.ChangeReader;
import io.dataxosgi.spi.change.ChangeSink;
import io.dataxosgi.spi.change.ChangeSource;
import io.dataxosgi.spi.change.ChangeWriter;
import io.dataxosgi.spi.change.Position;
import io.dataxosgi.spi.change.Progress;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.change.Survey;
import io.dataxosgi.spi.row.Schema;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A stream's source and sink, from their opening to the first fault, change of tables or upgrade. */
final class StreamSession implements AutoCloseable {
    private static final long BACKLOG_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Why a session has ended without a fault. */
    enum Ending {
        CAUGHT_UP,
        COPIED,
        STOPPED
    }

    final StreamRun stream;
    final Job job;
    final int number;
    final Cancellation cancellation = new Cancellation();
    final StoredPositions positions;
    final StreamContext ofSource;
    final StreamContext ofSink;
    private final Context.Registration link;
    private @Nullable ChangeSource source;
    private @Nullable ChangeSink sink;
    private @Nullable Survey received;
    private @Nullable Pump pump;
    private @Nullable LeftOutRows unwritten;
    private boolean logs;

    StreamSession(StreamRun stream, Job job, int number) {
        this.stream = stream;
        this.job = job;
        this.number = number;
        this.positions = new StoredPositions(stream.identity());
        this.ofSource = new StreamContext(this, job.writer());
        this.ofSink = new StreamContext(this, job.reader());
        this.link = stream.run().handle().cancellation().onCancel(cancellation::cancel, job.log());
    }

    private ChangeSource source() {
        if (source == null) {
            source = job.reader()
                    .call(
                            "init",
                            () -> ((ChangeReader) job.reader().plugin())
                                    .source(job.reader().config(), ofSource));
        }
        return source;
    }

    private ChangeSink sink() {
        if (sink == null) {
            sink = job.writer()
                    .call(
                            "init",
                            () -> ((ChangeWriter) job.writer().plugin())
                                    .sink(job.writer().config(), ofSink));
        }
        return sink;
    }

    /** The source goes first, as it is harmed by what stays, and the target may be gone. */
    void drop() {
        job.reader().call("drop", source()::drop).forEach(stream::note);
        job.writer().run("drop", sink()::drop);
        stream.note("The target keeps its rows, and has forgotten its position");
    }

    /**
     * Moves changes until the source has caught up, or {@code supervision} says to stop.
     *
     * @param supervision is called a few times a second while they move
     */
    Ending run(StreamRun.Demands demands, Consumer<Pump> supervision) {
        Phases phases = stream.run().phases();
        // The source first, which keeps a second copy of the job from taking the target over.
        phases.call("init", this::source);
        Optional<Progress> stored = phases.call("init", () -> job.writer().call("resume", sink()::resume));
        Position from =
                stored.map(last -> positions.decode(last, demands.restart())).orElse(Position.START);
        long sequence =
                stored.map(last -> StoredPositions.tokenOf(last).sequence()).orElse(0L);
        Survey survey = phases.call("init", () -> survey(from, stored.isEmpty() && !demands.restart(), demands));
        Progress begun = positions.encode(survey.position(), sequence);
        if (from.isAtStart() && survey.flow() == Survey.Flow.CHANGES && sink().loadsFirstCopy()) {
            copy(begun, sequence);
            return Ending.COPIED;
        }
        phases.run("prepare", () -> job.writer().run("prepare", () -> sink().prepare(requireNonNull(received), begun)));
        if (job.dryRun()) {
            return Ending.CAUGHT_UP;
        }
        stream.prepared();
        return phases.time("schedule", () -> move(survey, sequence, supervision));
    }

    private Survey survey(Position from, boolean unknown, StreamRun.Demands demands) {
        ChangeSink.Form form = sink().form();
        boolean transforms = !job.transformers().isEmpty();
        Survey.Request request = new Survey.Request(
                from,
                demands.stale(),
                demands.recopy(),
                transforms || form == ChangeSink.Form.WHOLE_ROWS,
                !transforms && (form == ChangeSink.Form.TABLES || form == ChangeSink.Form.LOG),
                !transforms && form == ChangeSink.Form.TABLES);
        Survey survey = job.reader().call("init", () -> {
            if (unknown) {
                source().checkUnused();
            }
            return source().survey(request);
        });
        List<Schema> schemas = TransformerChain.schemasAfter(
                job.transformers(),
                survey.tables().stream().map(SourceTable::schema).toList(),
                ofSource);
        if (schemas.size() < survey.tables().size()) {
            throw new JobException(
                    "a transformer does not say what columns it gives, which a stream must know; use select, or one of the dx_ but dx_groovy");
        }
        logs = form == ChangeSink.Form.LOG && survey.flow() != Survey.Flow.ROWS;
        List<SourceTable> tables = IntStream.range(0, schemas.size())
                .mapToObj(index -> survey.tables()
                        .get(index)
                        .with(logs ? LogColumns.addedTo(schemas.get(index)) : schemas.get(index)))
                .toList();
        received = new Survey(survey.flow(), tables, survey.definitions(), survey.position());
        return survey;
    }

    private void copy(Progress begun, long sequence) {
        stream.figures().startOver();
        try {
            new FirstCopy(this, source(), sink()).run(requireNonNull(received), begun);
        } catch (JobException e) {
            if (!job.dryRun() && !cancellation.isCancelled()) {
                // A load does not tell whether its fault may pass. A server that was lost has taken these connections
                // along.
                job.reader().call("read", () -> source().backlog(Position.START));
                job.writer().call("resume", sink()::resume);
            }
            throw e;
        }
        if (!job.dryRun()) {
            Position position = job.reader().call("read", source()::afterFirstCopy);
            job.writer().run("commit", () -> sink().commit(positions.encode(position, sequence)));
            stream.prepared();
        }
    }

    private Ending move(Survey survey, long sequence, Consumer<Pump> supervision) {
        Pump started = new Pump(this, survey.position());
        pump = started;
        stream.policy().start(sink().commitInterval());
        try (LeftOutRows unread = new LeftOutRows(
                        this, survey.flow(), RejectedRow.READ, job.reader().name());
                LeftOutRows refused = new LeftOutRows(
                        this, survey.flow(), RejectedRow.WRITE, job.writer().name())) {
            unwritten = refused;
            started.start(source(), new ChangePacker(this, started, survey, unread, sequence), sink());
            long nextReport = System.nanoTime();
            long nextBacklog = nextReport;
            while (started.await(nextReport)) {
                if (System.nanoTime() - nextReport >= 0) {
                    nextReport = System.nanoTime() + TaskGroupContainer.REPORT_NANOS;
                    if (System.nanoTime() - nextBacklog >= 0) {
                        nextBacklog = System.nanoTime() + BACKLOG_NANOS;
                        measure(started);
                    }
                    supervise(started, supervision);
                }
            }
        }
        started.rethrow();
        if (!started.goesOn()) {
            return Ending.STOPPED;
        }
        measure(started);
        started.rethrow();
        stream.figures().caughtUp();
        return Ending.CAUGHT_UP;
    }

    /** The threads must not outlive the session, whatever happens here. */
    private static void supervise(Pump started, Consumer<Pump> supervision) {
        try {
            supervision.accept(started);
        } catch (RuntimeException | Error e) {
            started.fail(e);
        }
    }

    /** A source holds its lock by the connection that answers, so a failure ends the session. */
    private void measure(Pump started) {
        supervise(
                started,
                same -> stream.figures()
                        .measured(job.reader().call("read", () -> source().backlog(started.durable()))));
    }

    void cutOver() {
        stream.run().phases().run("post", () -> job.writer().run("cutOver", sink()::cutOver));
    }

    /** As the sink gets them; none before the survey. */
    List<SourceTable> tables() {
        return received == null ? List.of() : received.tables();
    }

    State definitions() {
        return received == null ? State.EMPTY : received.definitions();
    }

    boolean logsChanges() {
        return logs;
    }

    LeftOutRows unwritten() {
        return requireNonNull(unwritten, "no row has been sent");
    }

    /** Empty until changes move. */
    Optional<Pump> pump() {
        return Optional.ofNullable(pump);
    }

    /** All that counts is committed, so a failure to close fails nothing. */
    void close(BoundPlugin<?> owner, @Nullable AutoCloseable opened) {
        try {
            if (opened != null) {
                owner.run("close", opened::close);
            }
        } catch (RuntimeException e) {
            job.log().log(Level.DEBUG, "closing a stream", e);
        }
    }

    @Override
    public void close() {
        close(job.writer(), sink);
        close(job.reader(), source);
        ofSource.idleResources().close();
        ofSink.idleResources().close();
        link.close();
    }
}
