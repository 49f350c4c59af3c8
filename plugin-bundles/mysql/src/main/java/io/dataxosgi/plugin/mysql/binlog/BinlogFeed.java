package io.dataxosgi.plugin.mysql.binlog;

import io.dataxosgi.kit.jdbc.changes.ChangeLog;
import io.dataxosgi.kit.jdbc.changes.Feed;
import io.dataxosgi.kit.jdbc.changes.FollowedTable;
import io.dataxosgi.kit.jdbc.changes.FollowedTables;
import io.dataxosgi.kit.jdbc.connect.SessionFactory;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.ChangeSender;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The transactions of a log, in the order of their commits. */
final class BinlogFeed implements Feed {
    private static final int QUERY = 2;
    private static final int COMMIT = 16;
    private static final int LOAD = 18;
    private static final int INCIDENT = 26;
    private static final int XA_PREPARE = 38;
    private static final int MARIADB_START = 162;
    private static final int COMPRESSED_QUERY = 165;
    private static final Set<Integer> MYSQL_STARTS = Set.of(33, 34, 42);
    /** Those that only go with a statement, or keep the server's own books. */
    private static final Set<Integer> WITHOUT_CHANGES =
            Set.of(3, 5, 9, 11, 13, 14, 17, 28, 29, 35, 36, 37, 160, 161, 163, 164);

    private static final int IGNORABLE = 0x80;
    /** The server sends no log from a later offset. It begins another file after such a transaction. */
    private static final long LAST_OFFSET = 0xffff_ffffL;

    private final SessionFactory database;
    private final Origin origin;
    private final FollowedTables tables;
    private final ChangeSender out;
    private final BinlogStream stream;
    private final RowEvents rows;
    private final Map<String, String> prepared;
    /** Whether it reads one XA transaction again, because that has been committed. */
    private final boolean replays;

    private String file;
    private long fileNumber;
    private long offset;
    private String stamp;
    private long limitFile = Long.MAX_VALUE;
    private long limitOffset;
    private long transactionStart;
    private boolean open;
    /** Whether a statement is not all of the transaction. */
    private boolean begun;

    private boolean undecided;

    BinlogFeed(
            SessionFactory database,
            Origin origin,
            BinlogPoint from,
            FollowedTables tables,
            ChangeSender out,
            boolean replays)
            throws SQLException {
        this.database = database;
        this.origin = origin;
        this.tables = tables;
        this.out = out;
        this.replays = replays;
        this.file = from.file();
        this.fileNumber = BinlogPoint.numberOf(file);
        this.offset = from.offset();
        this.stamp = from.stamp();
        this.prepared = new HashMap<>(from.prepared());
        this.rows = new RowEvents(origin, tables, out);
        this.stream = new BinlogStream(database, file, offset);
    }

    @Override
    public void stopAt(State point) {
        BinlogPoint limit = BinlogPoint.of(point);
        limitFile = BinlogPoint.numberOf(limit.file());
        limitOffset = limit.offset();
    }

    @Override
    public Step next() throws SQLException {
        if (standing(Step.IDLE) == Step.AT_LIMIT) {
            return Step.AT_LIMIT;
        }
        BinlogStream.Event event = stream.next();
        if (BinlogStream.isHeartbeat(event.type())) {
            return standing(Step.IDLE);
        }
        try {
            if (event.type() == BinlogStream.ROTATE) {
                rotate(event.body());
            } else {
                take(event);
                // Only the lowest bits are told.
                offset += event.end() == 0 || (event.type() == BinlogStream.FORMAT && event.end() < offset)
                        ? 0
                        : (event.end() - offset) & LAST_OFFSET;
            }
        } catch (IndexOutOfBoundsException e) {
            throw new SQLException(
                    "the event of type " + event.type() + " after " + file + ":" + offset + " cannot be read", e);
        }
        return standing(Step.BETWEEN_TRANSACTIONS);
    }

    private Step standing(Step between) {
        if (open || stamp.isEmpty() || offset > LAST_OFFSET) {
            return Step.WITHIN_TRANSACTION;
        }
        return fileNumber > limitFile || (fileNumber == limitFile && offset >= limitOffset) ? Step.AT_LIMIT : between;
    }

    private void rotate(Bytes body) {
        long start = body.number(8);
        String name = body.text(body.end - body.at);
        if (!name.equals(file)) {
            if (open) {
                // A crash has cut it off, and the server has rolled it back.
                undo("the log ends within a transaction");
                end();
            }
            file = name;
            fileNumber = BinlogPoint.numberOf(name);
            offset = start;
            stamp = "";
        }
    }

    private void take(BinlogStream.Event event) throws SQLException {
        int type = event.type();
        Bytes body = event.body();
        if (RowEvents.isOne(type)) {
            rows.take(type, body, !undecided);
        } else if (type == COMMIT) {
            end();
        } else if (type == MARIADB_START) {
            body.skip(12);
            int flags = body.next();
            start(1000 * event.second());
            begun = (flags & 1) == 0;
            undecided = (flags & 64) != 0 && !replays;
        } else if (MYSQL_STARTS.contains(type)) {
            // The time of the commit, in microseconds, has a flag in its highest bit.
            boolean exact = type != 42 && body.end - body.at >= 49;
            start(exact ? (Bytes.little(body.array, body.at + 42, 7) & ~(1L << 55)) / 1000 : 1000 * event.second());
        } else if (type == QUERY || type == LOAD || type == COMPRESSED_QUERY) {
            take(LoggedStatement.of(body, type == LOAD, type == COMPRESSED_QUERY, origin));
        } else if (type == XA_PREPARE) {
            prepare(body);
        } else if (type == BinlogStream.FORMAT) {
            stamp = origin.stampOf(event);
        } else if (type == INCIDENT) {
            throw ChangeLog.gap(database.location(), "the server has noted in " + file + " that changes are missing");
        } else if (!WITHOUT_CHANGES.contains(type) && (event.flags() & IGNORABLE) == 0) {
            throw new SQLException(
                    "the log has an event of the unknown type " + type + " after " + file + ":" + offset);
        }
    }

    private void start(long committedAt) {
        open = true;
        transactionStart = offset;
        if (!replays) {
            out.committedAt(committedAt);
        }
    }

    private void end() {
        open = false;
        begun = false;
        undecided = false;
        rows.forgetTransaction();
    }

    private void take(LoggedStatement statement) throws SQLException {
        switch (statement.kind()) {
            case BEGIN, XA_START -> {
                open = true;
                begun = true;
                undecided = statement.kind() == LoggedStatement.Kind.XA_START && !replays;
            }
            case COMMIT -> begun = false;
            case ROLLBACK, ROLLBACK_TO -> {
                undo("the log has rows of a transaction that was rolled back in part");
                begun = statement.kind() == LoggedStatement.Kind.ROLLBACK_TO;
            }
            case XA_COMMIT -> {
                commit(prepared.remove(statement.transactionId()));
                begun = false;
            }
            case XA_ROLLBACK -> {
                prepared.remove(statement.transactionId());
                begun = false;
            }
            case CHANGES_ROWS -> refuse(statement);
            case TRUNCATE ->
                tables.truncate(
                        statement.tables().stream()
                                .flatMap(table -> tables.named(table).stream())
                                .toList(),
                        out);
            case CHANGES_TABLES -> statement.tables().forEach(table -> tables.altered(table, statement.text()));
            case DROPS_DATABASE -> tables.all().forEach(table -> tables.altered(table.name(), statement.text()));
            case OTHER -> {}
        }
        if (!begun) {
            end();
        }
    }

    /** The server logs a rollback only if it has changed a table that has none. It then also keeps the rows that it has undone. */
    private void undo(String cause) {
        if (!rows.touched().isEmpty() && !undecided) {
            throw tables.stale(rows.touched(), cause);
        }
    }

    private void refuse(LoggedStatement statement) throws SQLException {
        if (!tables.all().isEmpty() && (statement.concernsDatabase() || origin.isNamedElsewhere())) {
            throw new JobException(
                    "the log of " + database.location() + " has a statement in place of its rows after " + file + ":"
                            + transactionStart
                            + ", so a session had another binlog_format than ROW. The mirror stops before it; see that none does, and run once with --recopy '*'");
        }
    }

    /** The rows of an XA transaction are logged before it is decided, so only their place is kept. */
    private void prepare(Bytes body) throws SQLException {
        boolean onePhase = body.next() != 0;
        int format = (int) body.number(4);
        long global = body.number(4);
        long branch = body.number(4);
        String id = LoggedStatement.transactionId(
                HexFormat.of().formatHex(body.part(global).rest()),
                HexFormat.of().formatHex(body.part(branch).rest()),
                String.valueOf(format));
        String start = rows.touchesDatabase() ? transactionStart + ":" + file : "";
        end();
        if (onePhase && !replays) {
            commit(start);
        } else if (!replays) {
            prepared.put(id, start);
        }
    }

    private void commit(@Nullable String start) throws SQLException {
        if (start == null && !tables.all().isEmpty()) {
            throw tables.stale(
                    tables.all().stream().map(FollowedTable::name).toList(),
                    "an XA transaction from before the first copy was committed");
        }
        if (start != null && !start.isEmpty()) {
            String[] place = start.split(":", 2);
            try (BinlogFeed again = new BinlogFeed(
                    database,
                    origin,
                    new BinlogPoint(place[1], Long.parseLong(place[0]), "", Map.of()),
                    tables,
                    out,
                    true)) {
                while (!again.open) {
                    again.next();
                }
                while (again.open) {
                    again.next();
                }
            }
        }
    }

    @Override
    public State point() {
        return new BinlogPoint(file, offset, stamp, prepared).state();
    }

    @Override
    public void close() {
        stream.close();
    }
}
