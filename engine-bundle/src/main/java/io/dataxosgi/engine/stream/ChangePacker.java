package io.dataxosgi.engine.stream;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.channel.CellPacker;
import io.dataxosgi.engine.channel.OpenRow;
import io.dataxosgi.engine.rejected.RejectedRow;
import io.dataxosgi.engine.task.TransformerChain;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.Change;
import io.dataxosgi.spi.change.ChangeSender;
import io.dataxosgi.spi.change.Operation;
import io.dataxosgi.spi.change.Position;
import io.dataxosgi.spi.change.Survey;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Place;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The source's end of a session: packs its rows, runs the transformers on them, and marks where the sink commits. */
final class ChangePacker extends CellPacker implements ChangeSender {
    private static final int BATCH_BYTES = 256 << 10;

    /** A table, with its rows as the source sends them and as the sink gets them. */
    private record Route(Schema input, Schema output, TransformerChain transformers) {}

    private final StreamSession session;
    private final Pump pump;
    private final LeftOutRows leftOut;
    private final CommitPolicy policy;
    private final boolean logs;
    private final Map<String, Supplier<Route>> unopened = new HashMap<>();
    private final Map<String, Route> routes = new HashMap<>();
    private ChangeRows rows;
    private @Nullable Change change;
    private @Nullable Route route;
    private String source = "";
    private List<String> valueNames = List.of();
    private long line = -1;
    private long committedAt = System.currentTimeMillis();
    private long sequence;
    /** Since the last mark. */
    private long sent;

    private long bytes;
    private long transactions;
    private boolean withinTransaction;
    private boolean beforeWasDropped;
    private boolean beforeWasKept;
    private @Nullable Position marked;

    ChangePacker(StreamSession session, Pump pump, Survey survey, LeftOutRows leftOut, long sequence) {
        super(session.ofSource.newConverter());
        this.session = session;
        this.pump = pump;
        this.leftOut = leftOut;
        this.policy = session.stream.policy();
        this.logs = session.logsChanges();
        this.sequence = sequence;
        for (int index = 0; index < survey.tables().size(); index++) {
            Schema input = survey.tables().get(index).schema();
            Schema output = session.tables().get(index).schema();
            unopened.put(input.table(), () -> open(input, output));
        }
        rows = pump.emptyBatch();
        fill(rows.packed);
    }

    private Route open(Schema input, Schema output) {
        TransformerChain chain = new TransformerChain(session.job.transformers(), pump::fail, nanos -> {});
        Route opened = new Route(input, output, chain);
        routes.put(input.table(), opened);
        chain.open(input, session.ofSource);
        return opened;
    }

    @Override
    public void change(Change next) {
        if (change == null || !change.table().equals(next.table())) {
            route = routes.containsKey(next.table())
                    ? routes.get(next.table())
                    : requireNonNull(unopened.get(next.table()), next.table()).get();
            source(next.table());
        }
        change = next;
    }

    @Override
    public void committedAt(long millis) {
        if (transactions == 0 && pump.isDrained()) {
            session.stream.figures().wholeUntil(millis);
        }
        committedAt = millis;
    }

    @Override
    public void send() {
        Change own = requireNonNull(change, "a row was sent before its change");
        withinTransaction = true;
        if (!session.job.transformers().isEmpty() && own.operation() != Operation.TRUNCATE) {
            own = transformed(own, requireNonNull(route));
            if (own == null) {
                return;
            }
        }
        bytes += batch().dataSize(batch().size());
        sequence++;
        if (logs) {
            LogColumns.set(openRow(), requireNonNull(route).output(), own, sequence, committedAt);
        }
        rows.endRow(own, committedAt, source, line < 0 ? -sequence : line);
        if (own.operation() != Operation.BEFORE_UPDATE) {
            count(own.operation());
            if (batch().size() >= ChangeRows.MOST_ROWS || batch().memorySize() >= BATCH_BYTES) {
                pass();
            }
        }
    }

    private void count(Operation operation) {
        if (operation != Operation.TRUNCATE && operation != Operation.FILL) {
            sent++;
            pump.countRead();
        }
    }

    /** An update of which a filter keeps only one side is a delete or an insert. Null if the open row is dropped. */
    private @Nullable Change transformed(Change own, Route table) {
        boolean kept = apply(table);
        if (own.operation() == Operation.BEFORE_UPDATE) {
            beforeWasKept = kept;
            beforeWasDropped = !kept;
            return kept ? own : null;
        }
        boolean update = own.operation() == Operation.UPDATE;
        boolean appears = update && beforeWasDropped;
        boolean vanishes = update && beforeWasKept;
        beforeWasKept = false;
        beforeWasDropped = false;
        if (kept) {
            return appears ? new Change(own.table(), Operation.INSERT) : own;
        }
        if (vanishes) {
            Change deletion = new Change(own.table(), Operation.DELETE);
            rows.amend(deletion);
            if (logs) {
                batch().reopenLastRow();
                LogColumns.set(openRow(), table.output(), deletion, sequence, committedAt);
                rows.endRow(deletion, committedAt, source, -sequence);
            }
            count(Operation.DELETE);
            if (batch().size() >= ChangeRows.MOST_ROWS) {
                pass();
            }
        }
        return null;
    }

    private boolean apply(Route table) {
        batch().placeOpenRow(source, line < 0 ? -sequence - 1 : line);
        OpenRow row = openRow();
        row.save();
        try {
            if (table.transformers().apply(row)) {
                return true;
            }
            if (requireNonNull(change).operation() != Operation.BEFORE_UPDATE && !beforeWasKept) {
                leftOut.filter();
            }
        } catch (DataException e) {
            row.restore();
            leftOut.reject(
                    RejectedRow.TRANSFORM,
                    table.transformers().currentName(),
                    row.place(),
                    e,
                    RejectedRow.Values.of(row),
                    table.input());
        }
        batch().discardOpenRow();
        return false;
    }

    @Override
    public void reject(DataException cause, List<? extends @Nullable String> original) {
        batch().discardOpenRow();
        int last = batch().size() - 1;
        if (last >= 0 && rows.change(last).operation() == Operation.BEFORE_UPDATE) {
            // Without its update, a sink would pair it with the next row.
            batch().reopenLastRow();
            batch().discardOpenRow();
        }
        beforeWasKept = false;
        beforeWasDropped = false;
        withinTransaction = true;
        leftOut.reject(
                new Place(source, line < 0 ? -sequence - 1 : line),
                cause,
                new RejectedRow.Values(valueNames, null, new ArrayList<@Nullable String>(original)));
    }

    @Override
    public boolean boundary(Supplier<Position> position, boolean idle) {
        endTransaction();
        if (idle && transactions == 0 && pump.isDrained()) {
            session.stream.figures().caughtUp();
        }
        if (marked == null || policy.isDue(transactions, idle)) {
            Position here = position.get();
            if (transactions > 0 || !here.equals(marked)) {
                mark(here, idle);
            }
        }
        return pump.goesOn();
    }

    @Override
    public void commit(Position position) {
        endTransaction();
        mark(position, false);
        pump.awaitDrained();
    }

    private void endTransaction() {
        if (withinTransaction) {
            withinTransaction = false;
            transactions++;
            pump.countTransaction();
        }
    }

    private void mark(Position position, boolean idle) {
        rows.mark = new ChangeRows.Mark(
                position, sequence, transactions, sent, bytes, leftOut.take(), idle ? 0 : committedAt);
        policy.marked(transactions, session.stream.figures().lagMillis());
        marked = position;
        transactions = 0;
        sent = 0;
        bytes = 0;
        pass();
    }

    private void pass() {
        rows = pump.pass(rows);
        fill(rows.packed);
    }

    /** Whether it has sent rows that no mark follows. */
    boolean hasOpenRows() {
        return withinTransaction || transactions > 0;
    }

    @Override
    public Position durable() {
        return pump.durable();
    }

    @Override
    public void source(String name, List<String> names) {
        source = name;
        valueNames = List.copyOf(names);
        line = -1;
    }

    @Override
    public void line(long number) {
        line = number;
    }

    /** A stream has no end to measure by. */
    @Override
    public void progress(double fraction) {}

    @Override
    public boolean wantsMark() {
        return false;
    }

    @Override
    public void mark(State remainder) {
        throw new UnsupportedOperationException("a stream has boundaries in place of marks");
    }

    void closeTransformers() {
        routes.values().forEach(opened -> opened.transformers().close(session::close));
    }
}
