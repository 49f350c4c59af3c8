package io.dataxosgi.plugin.postgresql.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.changes.FollowedTable;
import io.dataxosgi.kit.jdbc.changes.FollowedTables;
import io.dataxosgi.kit.jdbc.changes.TableFacts;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.spi.change.Change;
import io.dataxosgi.spi.change.ChangeSender;
import io.dataxosgi.spi.change.Operation;
import io.dataxosgi.spi.row.RowSender;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes changes of the messages of pgoutput that describe a table, or a row of one. Values come as their text. */
final class RowMessages {
    private static final int NULL = -1;
    /** A large value that the update has left alone. */
    private static final int UNSENT = -2;

    private static final String BASE_TYPE = """
            WITH RECURSIVE chain AS (SELECT typname, typbasetype, typnamespace FROM pg_type WHERE oid = ?::oid
              UNION ALL SELECT t.typname, t.typbasetype, t.typnamespace FROM pg_type t JOIN chain ON t.oid = chain.typbasetype)
            SELECT typname FROM chain WHERE typbasetype = 0 AND typnamespace = 'pg_catalog'::regnamespace""";

    /** A table as the log has it from some point on. It is looked at when its first row comes. */
    private static final class Relation {
        String name = "";
        boolean hasWholeRows;
        final List<String> columns = new ArrayList<>();
        final List<String> types = new ArrayList<>();
        final BitSet identity = new BitSet();
        FollowedTable.@Nullable Layout layout;
        Decoder[] decoders = {};
        boolean identifiesRows;
        /** For old rows, which may have only their keys. */
        final Map<Operation, Change> ofOldRows = new EnumMap<>(Operation.class);
    }

    /** Where the values of a row stand in its message. */
    private static final class Tuple implements FollowedTable.Cells {
        byte[] bytes = {};
        int[] starts = {};
        int[] lengths = {};
        Decoder[] decoders = {};
        boolean lacksValues;

        Tuple read(ByteBuffer message, Relation relation, @Nullable Tuple old) throws SQLException {
            int count = message.getShort();
            if (starts.length < count) {
                starts = new int[count];
                lengths = new int[count];
            }
            bytes = message.array();
            decoders = relation.decoders;
            lacksValues = false;
            for (int column = 0; column < count; column++) {
                byte form = message.get();
                if (form == 't') {
                    lengths[column] = message.getInt();
                    starts[column] = message.arrayOffset() + message.position();
                    message.position(message.position() + lengths[column]);
                } else if (form == 'u' && old != null && old.lengths[column] >= 0) {
                    lengths[column] = old.lengths[column];
                    starts[column] = old.starts[column];
                } else if (form == 'u' || form == 'n') {
                    lengths[column] = form == 'n' ? NULL : UNSENT;
                    lacksValues |= form == 'u';
                } else {
                    throw new SQLException("the slot has sent a value in the unknown form " + (char) form);
                }
            }
            return this;
        }

        @Override
        public void add(int column, RowSender sender) {
            if (lengths[column] < 0) {
                sender.addNull();
            } else {
                decoders[column].decode(bytes, starts[column], lengths[column], sender);
            }
        }
    }

    private final Session catalog;
    private final PostgresqlChangeLog.Decoders types;
    private final FollowedTables tables;
    private final ChangeSender out;
    private final Map<Integer, FollowedTable> followed = new HashMap<>();
    private final Map<Integer, Relation> relations = new HashMap<>();
    private final Map<String, Decoder> decoderByType = new HashMap<>();
    private final Tuple oldRow = new Tuple();
    private final Tuple newRow = new Tuple();

    RowMessages(Session catalog, PostgresqlChangeLog.Decoders types, FollowedTables tables, ChangeSender out) {
        this.catalog = catalog;
        this.types = types;
        this.tables = tables;
        this.out = out;
        tables.all()
                .forEach(table ->
                        followed.put(Integer.parseUnsignedInt(table.facts().id()), table));
    }

    void describe(ByteBuffer message) {
        int id = message.getInt();
        Relation relation = new Relation();
        relation.name = new ObjectName(text(message), text(message)).sql(catalog.syntax());
        relation.hasWholeRows = message.get() == 'f';
        for (int column = 0, count = message.getShort(); column < count; column++) {
            relation.identity.set(column, (message.get() & 1) != 0);
            relation.columns.add(text(message));
            relation.types.add(Integer.toUnsignedString(message.getInt()) + ":" + message.getInt() + ":");
        }
        if (followed.containsKey(id)) {
            relations.put(id, relation);
        }
    }

    private static String text(ByteBuffer message) {
        int start = message.position();
        int length = 0;
        while (message.get() != 0) {
            length++;
        }
        return new String(message.array(), message.arrayOffset() + start, length, UTF_8);
    }

    void send(byte kind, ByteBuffer message) throws SQLException {
        if (kind == 'T') {
            int count = message.getInt();
            message.get();
            tables.truncate(
                    IntStream.range(0, count)
                            .mapToObj(any -> followed.get(message.getInt()))
                            .filter(Objects::nonNull)
                            .toList(),
                    out);
            return;
        }
        int id = message.getInt();
        Relation relation = relations.get(id);
        if (relation == null) {
            return;
        }
        FollowedTable.Layout layout =
                relation.layout == null ? examine(relation, requireNonNull(followed.get(id))) : relation.layout;
        if (kind != 'I' && !relation.identifiesRows) {
            throw tables.stale(
                    List.of(layout.table().name()), "its replica identity did not always tell enough of its rows");
        }
        Tuple old = null;
        if (message.get() != 'N') {
            old = oldRow.read(message, relation, null);
            layout.send(
                    requireNonNull(relation.ofOldRows.get(kind == 'D' ? Operation.DELETE : Operation.BEFORE_UPDATE)),
                    old,
                    out);
            if (kind == 'D') {
                return;
            }
            message.get();
        }
        Tuple row = newRow.read(message, relation, old);
        Operation operation = kind == 'I' ? Operation.INSERT : Operation.UPDATE;
        layout.send(
                row.lacksValues
                        ? layout.change(operation, column -> row.lengths[column] == UNSENT, false)
                        : layout.change(operation),
                row,
                out);
    }

    /** Columns keep their order, so any other means that some had each other's names. */
    private static boolean areInOrder(List<String> logged, List<String> known) {
        return logged.stream()
                .filter(known::contains)
                .toList()
                .equals(known.stream().filter(logged::contains).toList());
    }

    private FollowedTable.Layout examine(Relation relation, FollowedTable table) throws SQLException {
        List<TableFacts.Column> known = table.facts().columns().stream()
                .filter(TableFacts.Column::logged)
                .toList();
        boolean same = relation.name.equals(table.name())
                && relation.columns.equals(
                        known.stream().map(TableFacts.Column::name).toList())
                && IntStream.range(0, known.size())
                        .allMatch(at -> known.get(at).type().startsWith(relation.types.get(at)));
        if (!same) {
            tables.lookAgain(table.name());
        }
        FollowedTable.Layout layout = table.layoutOf(relation.columns)
                .filter(any -> relation.name.equals(table.name())
                        && areInOrder(relation.columns, table.facts().names()))
                .orElseThrow(() -> tables.stale(List.of(table.name()), "it has had another name, or other columns"));
        List<String> key = table.facts().key();
        relation.identifiesRows = relation.hasWholeRows
                || (!key.isEmpty()
                        && !tables.needWholeRows()
                        && key.stream()
                                .allMatch(name -> relation.columns.contains(name)
                                        && relation.identity.get(relation.columns.indexOf(name))));
        for (Operation operation : List.of(Operation.DELETE, Operation.BEFORE_UPDATE)) {
            relation.ofOldRows.put(
                    operation, layout.change(operation, column -> !relation.identity.get(column), false));
        }
        relation.decoders = new Decoder[relation.types.size()];
        for (int column = 0; column < relation.decoders.length; column++) {
            relation.decoders[column] = decoderOf(relation.types.get(column).replaceFirst(":.*", ""));
        }
        relation.layout = layout;
        return layout;
    }

    private Decoder decoderOf(String type) throws SQLException {
        if (!decoderByType.containsKey(type)) {
            decoderByType.put(
                    type,
                    types.of(catalog.texts(BASE_TYPE, type).stream().findFirst().orElse(""), catalog));
        }
        return decoderByType.get(type);
    }
}
