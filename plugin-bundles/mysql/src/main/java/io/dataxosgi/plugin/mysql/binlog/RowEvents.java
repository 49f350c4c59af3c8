package io.dataxosgi.plugin.mysql.binlog;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.changes.FollowedTable;
import io.dataxosgi.kit.jdbc.changes.FollowedTables;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.change.Change;
import io.dataxosgi.spi.change.ChangeSender;
import io.dataxosgi.spi.change.Operation;
import io.dataxosgi.spi.row.RowSender;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes changes of the events that describe a table, or hold rows of one. */
final class RowEvents {
    private static final int TABLE_MAP = 19;
    private static final int PARTIAL_UPDATE = 39;
    /** The first of three, for inserts, updates and deletes: plain, with extra data, and the two compressed. */
    private static final int[] FAMILIES = {23, 30, 166, 169};

    private static final int NO_FOREIGN_KEY_CHECKS = 2;
    private static final int COLUMN_NAMES = 4;
    private static final int SET_MEMBERS = 5;
    private static final int ENUM_MEMBERS = 6;

    /** A table as the log describes it before each statement's rows. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and indexed for each cell.
    private record Mapped(
            byte[] description,
            FollowedTable.Layout layout,
            LoggedColumn[] columns,
            Map<Operation, Change> cascading) {}

    /** Where the values of a row stand in its event. */
    private static final class Image implements FollowedTable.Cells {
        private LoggedColumn[] columns = {};
        private byte[] bytes = {};
        /** -1 for null. */
        private int[] starts = {};

        Image read(Bytes rows, LoggedColumn[] of) {
            columns = of;
            bytes = rows.array;
            starts = starts.length < of.length ? new int[of.length] : starts;
            int nulls = rows.skip((of.length + 7) / 8);
            for (int column = 0; column < of.length; column++) {
                starts[column] = isSet(bytes, nulls, column) ? -1 : rows.skip(of[column].sizeAt(bytes, rows.at));
            }
            return this;
        }

        @Override
        public void add(int column, RowSender out) throws SQLException {
            if (starts[column] < 0) {
                out.addNull();
            } else {
                columns[column].add(bytes, starts[column], out);
            }
        }
    }

    private final Origin origin;
    private final FollowedTables tables;
    private final ChangeSender out;
    private final Map<String, Mapped> byName = new HashMap<>();
    private final Map<Long, Mapped> byNumber = new HashMap<>();
    private final Set<String> touched = new HashSet<>();
    private final Image image = new Image();
    private boolean touchesDatabase;

    RowEvents(Origin origin, FollowedTables tables, ChangeSender out) {
        this.origin = origin;
        this.tables = tables;
        this.out = out;
    }

    static boolean isOne(int type) {
        return type == TABLE_MAP || type == PARTIAL_UPDATE || familyOf(type) > 0;
    }

    private static int familyOf(int type) {
        for (int first : FAMILIES) {
            if (type >= first && type < first + 3) {
                return first;
            }
        }
        return 0;
    }

    private static boolean isSet(byte[] bytes, int bitmap, int bit) {
        return (bytes[bitmap + bit / 8] >> (bit % 8) & 1) != 0;
    }

    /** The followed tables of which this transaction has sent rows. */
    Set<String> touched() {
        return touched;
    }

    boolean touchesDatabase() {
        return touchesDatabase;
    }

    void forgetTransaction() {
        touched.clear();
        byNumber.clear();
        touchesDatabase = false;
    }

    /** Unless it {@code sends}, it only notes whether the transaction is of our database. */
    void take(int type, Bytes body, boolean sends) throws SQLException {
        long number = body.number(6);
        int flags = (int) body.number(2);
        if (type == TABLE_MAP) {
            byNumber.remove(number);
            if (origin.isOurs(name(body))) {
                touchesDatabase = true;
                Optional<FollowedTable> table = sends ? tables.named(origin.quoted(name(body))) : Optional.empty();
                if (table.isPresent()) {
                    byNumber.put(number, mapped(table.get(), body.rest()));
                }
            }
        } else if (byNumber.containsKey(number)) {
            send(type, body, byNumber.get(number), (flags & NO_FOREIGN_KEY_CHECKS) == 0);
        }
    }

    private static String name(Bytes body) {
        String name = body.text(body.next());
        body.skip(1);
        return name;
    }

    private Mapped mapped(FollowedTable table, byte[] description) throws SQLException {
        Mapped known = byName.get(table.name());
        if (known != null && Arrays.equals(known.description, description)) {
            return known;
        }
        Bytes body = new Bytes(description, 0, description.length);
        Bytes types = body.part(body.packed());
        Bytes details = body.part(body.packed());
        body.skip((types.end - types.at + 7) / 8);
        Map<Integer, Bytes> fields = new HashMap<>();
        while (body.hasMore()) {
            fields.put(body.next(), body.part(body.packed()));
        }
        List<String> names = new ArrayList<>();
        for (Bytes listed = fields.get(COLUMN_NAMES); listed != null && listed.hasMore(); ) {
            names.add(listed.text(listed.packed()));
        }
        if (names.isEmpty()) {
            throw lacking(table, "the names of its columns, as binlog_row_metadata was not FULL");
        }
        LoggedColumn[] columns = new LoggedColumn[names.size()];
        for (int column = 0; column < columns.length; column++) {
            LoggedColumn.Storage storage = LoggedColumn.Storage.of(types.next(), details);
            Bytes members = fields.get(storage.isEnum() ? ENUM_MEMBERS : storage.isSet() ? SET_MEMBERS : -1);
            // A column that the catalog does not show is the server's own, for an index.
            DeclaredType type = table.facts()
                    .column(names.get(column))
                    .map(DeclaredType::of)
                    .orElse(new DeclaredType("binary", true, ""));
            columns[column] = new LoggedColumn(storage, type, members, origin);
        }
        FollowedTable.Layout layout = table.layoutOf(names)
                .orElseThrow(() -> tables.stale(List.of(table.name()), "the log shows other columns of it"));
        Map<Operation, Change> cascading = new EnumMap<>(Operation.class);
        Stream.of(Operation.values())
                .forEach(operation -> cascading.put(operation, layout.change(operation, column -> false, true)));
        Mapped mapped = new Mapped(description, layout, columns, cascading);
        byName.put(table.name(), mapped);
        return mapped;
    }

    private static JobException lacking(FollowedTable table, String what) {
        String name = table.schema().name();
        return new JobException("the log has rows of " + name + " without " + what
                + ". The mirror stops before them; see that no session sets otherwise, and run once with --recopy "
                + name);
    }

    private void send(int type, Bytes body, Mapped table, boolean cascades) throws SQLException {
        FollowedTable followed = table.layout.table();
        if (type == PARTIAL_UPDATE) {
            throw tables.stale(
                    List.of(followed.name()),
                    "a session has logged only the changed parts of its JSON, by binlog_row_value_options");
        }
        int family = familyOf(type);
        boolean update = type == family + 1;
        if (family == FAMILIES[1] || family == FAMILIES[3]) {
            body.skip((int) body.number(2) - 2);
        }
        int width = (int) body.packed();
        for (int images = update ? 2 : 1; images > 0; images--) {
            int present = body.skip((width + 7) / 8);
            for (int column = 0; column < width; column++) {
                if (!isSet(body.array, present, column) || width != table.columns.length) {
                    throw lacking(followed, "all of their columns, as binlog_row_image was not FULL");
                }
            }
        }
        touched.add(followed.name());
        Operation operation = update ? Operation.UPDATE : type == family ? Operation.INSERT : Operation.DELETE;
        Change change = cascades ? requireNonNull(table.cascading.get(operation)) : table.layout.change(operation);
        for (Bytes rows = family >= FAMILIES[2] ? BinlogStream.inflated(body) : body; rows.hasMore(); ) {
            if (update) {
                table.layout.send(table.layout.change(Operation.BEFORE_UPDATE), image.read(rows, table.columns), out);
            }
            table.layout.send(change, image.read(rows, table.columns), out);
        }
    }
}
