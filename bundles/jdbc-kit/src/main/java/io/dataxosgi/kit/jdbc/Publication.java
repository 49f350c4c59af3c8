package io.dataxosgi.kit.jdbc;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.spi.LateRejections;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Place;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Copies staged rows into their destination, within the session's transaction, and finds those that it refuses. */
final class Publication {
    private static final int CHUNK_ROWS = 1 << 16;
    private static final int PARTS = 4;
    private static final int MOST_REFUSED_AT_ONCE = 256;
    /** One statement cannot update a key twice, though one after the other can. */
    private static final String SAME_KEY_TWICE = "21000";

    private final Session session;
    private final Staging staging;
    private final Target target;
    private final LateRejections rejections;
    private final Batches.Saved batches;
    private final Map<Long, DataException> refused = new LinkedHashMap<>();

    Publication(Session session, Staging staging, Target target, LateRejections rejections) {
        this.session = session;
        this.staging = staging;
        this.target = target;
        this.rejections = rejections;
        this.batches = new Batches.Saved(session);
    }

    void run() throws SQLException {
        String insert = session.safeguards()
                .publication(session, target, staging.rows(target.columns().size(), "\0"));
        batches.begin();
        for (Optional<Long> from = staging.first(session, 0);
                from.isPresent();
                from = staging.first(session, from.get() + CHUNK_ROWS)) {
            copy(insert, from.get(), from.get() + CHUNK_ROWS);
        }
        reportRefused();
    }

    /** Copies a range, or else its parts, down to single rows. No SQL has a NUL, so that stands for the range. */
    private void copy(String insert, long from, long to) throws SQLException {
        try {
            session.execute(insert.replace("\0", Staging.ROW + " >= " + from + " AND " + Staging.ROW + " < " + to));
            batches.keep(0);
            return;
        } catch (SQLException e) {
            Fault fault = session.dialect().classify(e);
            boolean alone = to - from == 1;
            if (!fault.isInData() && (alone || !SAME_KEY_TWICE.equals(e.getSQLState()))) {
                throw e;
            }
            batches.undo();
            if (alone) {
                refused.put(from, new Blame(target.columns(), List.of()).place(fault.dirty(e)));
                if (refused.size() == MOST_REFUSED_AT_ONCE) {
                    reportRefused();
                }
                return;
            }
        }
        long step = (to - from) / PARTS;
        for (long start = from; start < to; start += step) {
            copy(insert, start, start + step);
        }
    }

    private void reportRefused() throws SQLException {
        if (refused.isEmpty()) {
            return;
        }
        String condition =
                refused.keySet().stream().map(String::valueOf).collect(joining(",", Staging.ROW + " IN (", ")"));
        Iterator<Place> places = staging.places(session, condition).iterator();
        Iterator<Map.Entry<Long, DataException>> causes = refused.entrySet().iterator();
        Cursor rows = session.dialect()
                .open(session, staging.rows(target.columns().size(), condition).inOrder(), ReadOptions.EXACT);
        while (rows.next()) {
            Map.Entry<Long, DataException> cause = causes.next();
            rejections.reject(
                    Staging.taskOf(cause.getKey()), places.next(), cause.getValue(), out -> rows.addCells(out, 0));
        }
        refused.clear();
    }
}
