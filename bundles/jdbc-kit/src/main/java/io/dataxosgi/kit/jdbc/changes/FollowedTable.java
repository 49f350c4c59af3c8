package io.dataxosgi.kit.jdbc.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.change.Change;
import io.dataxosgi.spi.change.ChangeSender;
import io.dataxosgi.spi.change.Operation;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * A table as the target has it.
 *
 * @param fills for each column that was added under the mirror, its value in the rows from before, as a literal
 */
public record FollowedTable(Schema schema, TableFacts facts, Map<String, Optional<String>> fills) {
    /** Adds the cells of a row of the log. */
    public interface Cells {
        /** Takes the place of a column in the log. */
        void add(int column, RowSender out) throws SQLException;
    }

    public String name() {
        return schema.table();
    }

    /** For rows of the log that have these columns. Empty if they lack one whose value is unknown. */
    public Optional<Layout> layoutOf(List<String> logged) {
        List<String> names = Column.names(schema);
        boolean known = names.stream()
                .allMatch(name -> logged.contains(name)
                        || fills.containsKey(name)
                        || facts.unlogged().contains(name));
        return known
                ? Optional.of(new Layout(
                        this, names.stream().mapToInt(logged::indexOf).toArray()))
                : Optional.empty();
    }

    /** Adds a column's value in the rows from before it. */
    public void addFill(int column, RowSender out) {
        Schema.Column described = schema.columns().get(column);
        byte[] literal = fills.getOrDefault(described.name(), Optional.empty())
                .map(text -> text.getBytes(UTF_8))
                .orElse(null);
        if (literal == null) {
            out.addNull();
        } else {
            Decoder.of(described.kind(), ReadOptions.EXACT).decode(literal, 0, literal.length, out);
        }
    }

    /** Makes a table's rows of those in the log. */
    public static final class Layout {
        private final FollowedTable table;
        /** For each of the table's columns its place in the log, or -1. */
        private final int[] places;

        private final Set<Integer> unlogged;
        private final Map<Operation, Change> usual = new EnumMap<>(Operation.class);

        private Layout(FollowedTable table, int[] places) {
            this.table = table;
            this.places = places;
            this.unlogged = table.facts.unlogged().stream()
                    .map(Column.names(table.schema)::indexOf)
                    .collect(toSet());
            Stream.of(Operation.values())
                    .forEach(operation -> usual.put(operation, new Change(table.name(), operation, unlogged, false)));
        }

        public FollowedTable table() {
            return table;
        }

        /** For a row that has all that the log ever has. */
        public Change change(Operation operation) {
            return requireNonNull(usual.get(operation));
        }

        /** For a row that lacks the values at some places of the log. */
        public Change change(Operation operation, IntPredicate lacks, boolean cascades) {
            Set<Integer> unsent = new HashSet<>(unlogged);
            for (int column = 0; column < places.length; column++) {
                if (places[column] >= 0 && lacks.test(places[column])) {
                    unsent.add(column);
                }
            }
            return new Change(table.name(), operation, unsent, cascades);
        }

        public void send(Change change, Cells cells, ChangeSender out) throws SQLException {
            out.change(change);
            int column = 0;
            try {
                for (; column < places.length; column++) {
                    if (places[column] < 0) {
                        table.addFill(column, out);
                    } else {
                        cells.add(places[column], out);
                    }
                }
            } catch (DataException e) {
                out.reject(e.inColumn(column), List.of());
                return;
            }
            out.send();
        }
    }
}
