package io.dataxosgi.kit.jdbc.changes;

import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.Cascade;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a source's catalog says of a table, as far as its log depends on that.
 *
 * @param id changes if the table is dropped and made again; empty if the log tells of that
 * @param whole the table that it is a partition of, or else itself
 * @param key the columns that tell its rows apart at any moment, and that the log gives of an old row; may be empty
 * @param wholeRows the statement that has the log give all of an old row; empty if it does
 * @param problem why its changes cannot be followed, and the way out; empty if they can
 * @param own what else the dialect wants to compare later
 */
public record TableFacts(
        String id,
        String whole,
        List<Column> columns,
        List<String> key,
        List<Cascade> cascades,
        String wholeRows,
        String problem,
        State own) {
    /**
     * One column.
     *
     * @param id changes if the column is dropped and added again; empty if the log tells of that
     * @param type in the dialect's own notation
     * @param logged whether the log has its values
     */
    public record Column(String name, String id, String type, boolean logged) {}

    public Optional<Column> column(String name) {
        return columns.stream().filter(column -> column.name.equals(name)).findFirst();
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    public List<String> unlogged() {
        return columns.stream()
                .filter(column -> !column.logged)
                .map(Column::name)
                .toList();
    }

    public State state() {
        return new State(
                1,
                Map.of(
                        "texts", List.of(id, whole, wholeRows, problem),
                        "columns",
                                columns.stream()
                                        .flatMap(column -> Stream.of(
                                                column.name, column.id, column.type, column.logged ? "" : "unlogged"))
                                        .toList(),
                        "key", key,
                        "cascades", cascades.stream().map(TableFacts::stateOf).toList(),
                        "own", own));
    }

    private static State stateOf(Cascade key) {
        return new State(
                1,
                Map.of(
                        "columns",
                        key.columns(),
                        "parent",
                        key.parent(),
                        "parentColumns",
                        key.parentColumns(),
                        "onDelete",
                        key.onDelete().name(),
                        "onUpdate",
                        key.onUpdate().name()));
    }

    public static TableFacts of(State state) {
        List<String> texts = state.list("texts", String.class);
        List<String> flat = state.list("columns", String.class);
        List<Column> columns = IntStream.iterate(0, at -> at < flat.size(), at -> at + 4)
                .mapToObj(at -> new Column(
                        flat.get(at),
                        flat.get(at + 1),
                        flat.get(at + 2),
                        flat.get(at + 3).isEmpty()))
                .toList();
        List<Cascade> cascades = state.list("cascades", State.class).stream()
                .map(key -> new Cascade(
                        key.list("columns", String.class),
                        key.text("parent"),
                        key.list("parentColumns", String.class),
                        Cascade.Action.valueOf(key.text("onDelete")),
                        Cascade.Action.valueOf(key.text("onUpdate"))))
                .toList();
        return new TableFacts(
                texts.get(0),
                texts.get(1),
                columns,
                state.list("key", String.class),
                cascades,
                texts.get(2),
                texts.get(3),
                state.state("own"));
    }
}
