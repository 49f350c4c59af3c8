package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.catalog.DependencyOrder;
import io.dataxosgi.kit.jdbc.catalog.ForeignKey;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.row.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the staged rows of tables that refer to themselves or each other after their parents. It holds their keys. */
final class RowOrder {
    private static final int[] NO_PARENTS = {};

    record StagedRow(StagedRowCopier table, long number) {}

    private final Session session;
    private final List<StagedRow> rows = new ArrayList<>();

    /** Where each table's rows start among all. */
    private final Map<StagedRowCopier, Integer> starts = new HashMap<>();

    private RowOrder(Session session) {
        this.session = session;
    }

    /** Each element is one row, or several that refer to each other in a circle. */
    static List<List<StagedRow>> parentsFirst(Session session, List<StagedRowCopier> tables) throws SQLException {
        RowOrder order = new RowOrder(session);
        for (StagedRowCopier table : tables) {
            order.starts.put(table, order.rows.size());
            table.staging().scan(session, List.of(), row -> new StagedRow(table, row.getLong(1)), order.rows::add);
        }
        int[][] needs = new int[order.rows.size()][];
        Arrays.fill(needs, NO_PARENTS);
        for (StagedRowCopier child : tables) {
            for (ForeignKey key : child.destination().keys()) {
                for (StagedRowCopier parent : tables) {
                    if (parent.destination().name().equals(Optional.of(key.parent()))) {
                        order.link(child, key, parent, needs);
                    }
                }
            }
        }
        return DependencyOrder.order(needs).stream()
                .map(group -> IntStream.of(group).mapToObj(order.rows::get).toList())
                .toList();
    }

    private void link(StagedRowCopier child, ForeignKey key, StagedRowCopier parent, int[][] needs)
            throws SQLException {
        Map<String, Integer> parents = new HashMap<>();
        readKeys(parent, key.parentColumns(), parents::putIfAbsent);
        readKeys(child, key.columns(), (value, row) -> {
            Integer needed = parents.get(value);
            if (needed != null) {
                needs[row] = Arrays.copyOf(needs[row], needs[row].length + 1);
                needs[row][needs[row].length - 1] = needed;
            }
        });
    }

    /** Gives each key that has no null, with its row's place among all. */
    private void readKeys(StagedRowCopier table, List<String> columns, ObjIntConsumer<String> keys)
            throws SQLException {
        Optional<List<Integer>> positions = table.positions(columns);
        if (positions.isEmpty()) {
            return;
        }
        List<Kind> kinds = positions.get().stream().map(table::kind).toList();
        int[] next = {starts.getOrDefault(table, 0)};
        Session.Mapper<Optional<String>> mapper = row -> {
            StringBuilder key = new StringBuilder();
            for (int i = 0; i < kinds.size(); i++) {
                String part = kinds.get(i) == Kind.BYTES ? hex(row.getBytes(i + 2)) : row.getString(i + 2);
                if (part == null) {
                    return Optional.empty();
                }
                key.append(part).append('\0');
            }
            return Optional.of(key.toString());
        };
        table.staging().scan(session, positions.get(), mapper, key -> {
            int row = next[0]++;
            key.ifPresent(value -> keys.accept(value, row));
        });
    }

    private static @Nullable String hex(byte @Nullable [] bytes) {
        return bytes == null ? null : HexFormat.of().formatHex(bytes);
    }
}
