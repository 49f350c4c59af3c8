package io.dataxosgi.kit.jdbc.source;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.split.KeyOrder;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a range of a table in the order of a key, so that it can go on from the middle. A mark lies between two
 * different keys: rows of one key have no order that a second query would repeat.
 */
final class OrderedRead {
    /** In a split: the condition that the rows after a mark meet. */
    private static final String REST = "rest";
    /** In a split: whether the rows with a null key are read already. */
    private static final String NULLS_READ = "nullsRead";

    /** The kinds whose keys every dialect spells exactly. */
    private static final Set<Kind> EXACT =
            EnumSet.of(Kind.LONG, Kind.DECIMAL, Kind.TEXT, Kind.DATE, Kind.DATE_TIME, Kind.INSTANT);

    private static final Pattern INTEGER = Pattern.compile("-?\\d+");

    private final Session session;
    private final Dialect dialect;
    private final State split;
    private final String table;
    private final Column column;
    private final SplitKey key;
    private final boolean integer;
    private final String compared;
    private final String query;
    private boolean nullsRead;

    private OrderedRead(Session session, Dialect dialect, Selection rows, State split, SplitKey key, Column column) {
        this.dialect = dialect;
        Kind kind = dialect.types().kind(column);
        this.table = rows.table();
        this.column = column;
        this.session = session;
        this.split = split;
        this.key = key;
        integer = kind == Kind.LONG;
        // The boundary of a text may be only its start, which need not compare as the whole does.
        compared = kind == Kind.TEXT ? key.boundary() : key.key();
        nullsRead = split.has(NULLS_READ) && split.flag(NULLS_READ);
        String keyed = rows.of(session.syntax().extensible(rows) + "\n, " + key.boundary() + " AS datax_key")
                .sql();
        // Only the database knows which keys are equal, as "a" and "A" may be; equal keys have one rank.
        String ranked = "SELECT keyed.*, RANK() OVER (ORDER BY datax_key) AS datax_rank, " + key.literalOf("datax_key")
                + " AS datax_literal FROM (" + keyed + ") keyed";
        query = (integer ? keyed : ranked) + "\nORDER BY datax_key";
    }

    /**
     * Goes by splitPk, or else by a primary key that is one integer. Empty if there is no such order.
     *
     * @param maySort whether to take an order that slows the query
     */
    static Optional<OrderedRead> of(Session session, JdbcSource.Table table, State split, boolean maySort)
            throws SQLException {
        Selection rows = table.rows().and(split.text(ReadJob.RANGE)).and(split.has(REST) ? split.text(REST) : "");
        boolean small = split.has(ReadJob.SMALL) && split.flag(ReadJob.SMALL);
        Optional<OrderedRead> read = table.isDivisible() && !small
                ? byKey(session, table, rows, split, maySort || split.has(REST))
                        .filter(ordered -> ordered.dialect.catalog().accepts(session, ordered.query))
                : Optional.empty();
        if (read.isEmpty() && split.has(REST)) {
            throw new JobException(
                    table.place() + ": " + table.name() + " can no longer be read in the order of its key;"
                            + " restore the key to resume the load, or run with --restart");
        }
        return read;
    }

    private static Optional<OrderedRead> byKey(
            Session session, JdbcSource.Table table, Selection rows, State split, boolean maySort) throws SQLException {
        Dialect dialect = table.dialect();
        String splitPk = table.config().get(ReaderParameters.SPLIT_PK).strip();
        List<String> keys = splitPk.isEmpty()
                ? session.quote(dialect.catalog().primaryKey(session, table.name()))
                : List.of(splitPk);
        if (keys.size() != 1) {
            return Optional.empty();
        }
        String name = keys.get(0);
        String probe = rows.of(name).sql();
        if (!dialect.catalog().accepts(session, probe)) {
            return Optional.empty();
        }
        Column column = dialect.catalog().describeTypes(session, probe).get(0);
        Kind kind = dialect.types().kind(column);
        boolean usable = maySort
                ? kind == Kind.LONG || (!splitPk.isEmpty() && EXACT.contains(kind))
                : kind == Kind.LONG && dialect.catalog().isStoredInOrder(session, table.name(), column);
        KeyOrder order = usable ? dialect.keys().splitKey(session, table.name(), "(" + name + ")", column) : null;
        return order instanceof SplitKey key && key.sortsAsItCompares()
                ? Optional.of(new OrderedRead(session, dialect, rows, split, key, column))
                : Optional.empty();
    }

    void send(ReadOptions options, RowSender out) throws SQLException {
        int hidden = integer ? 1 : 3;
        Optional<String> undo = dialect.reading().favourOrder(session, table, column);
        Cursor cursor = dialect.read(session, query, options);
        String previous = null;
        while (cursor.next()) {
            if (cursor.isNullFromEnd(hidden)) {
                nullsRead = true;
                previous = null;
            } else if (out.wantsMark()) {
                List<@Nullable String> values = cursor.original();
                String rank = values.get(values.size() - (integer ? 1 : 2));
                String literal = values.get(values.size() - 1);
                // SQLite keeps any value in a column of integers.
                if (previous != null
                        && !previous.equals(rank)
                        && literal != null
                        && (!integer || INTEGER.matcher(literal).matches())) {
                    out.mark(from(literal));
                }
                previous = rank;
            } else {
                previous = null;
            }
            cursor.send(out, hidden);
        }
        if (undo.isPresent()) {
            if (!session.isInSnapshot()) {
                session.connection().endTransactions();
            }
            session.execute(undo.get());
        }
    }

    /** Null keys sort either first or last. If none has come yet, all that there are will come after the mark. */
    private State from(String literal) {
        String rest = compared + " >= " + literal + (nullsRead ? "" : " OR " + key.isNull());
        return split.with(REST, rest).with(NULLS_READ, nullsRead);
    }
}
