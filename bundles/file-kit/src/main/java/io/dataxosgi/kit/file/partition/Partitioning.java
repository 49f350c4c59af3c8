package io.dataxosgi.kit.file.partition;

import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which cells of a row name its folders, and which go into its file.
 *
 * @param width that of the rows
 * @param stored the cells of the files, in their order; -1 for a column that gets null
 */
public record Partitioning(List<Level> levels, List<Integer> stored, int width) {
    /**
     * One level of folders.
     *
     * @param cell where a row has its value, or -1 if that is fixed
     * @param kind to which the value is converted; {@code NULL} to leave it
     */
    public record Level(String name, int cell, Kind kind, String fixed) {}

    /** Finds the columns of {@code partitionBy} among those of the rows. */
    public static Partitioning of(List<String> partitionBy, List<String> names, Config config) {
        if (names.isEmpty() || names.contains("")) {
            throw config.error(
                    PartitionKeys.PARTITION_BY,
                    "the names of the source's columns are not known; name each in the reader's column, or list all in the writer's column or header");
        }
        List<Level> levels = new ArrayList<>();
        List<Integer> stored =
                new ArrayList<>(IntStream.range(0, names.size()).boxed().toList());
        for (String name : partitionBy) {
            int cell = Names.indexOf(name, names);
            if (!stored.remove(Integer.valueOf(cell))) {
                throw config.error(
                        PartitionKeys.PARTITION_BY,
                        cell < 0
                                ? "there is no column " + name + ", only " + String.join(", ", names)
                                : name + " is listed twice");
            }
            if (name.matches("(?s)[._].*")) {
                throw config.error(
                        PartitionKeys.PARTITION_BY,
                        "readers pass over folders that start as " + name + " does; rename that column");
            }
            levels.add(new Level(names.get(cell), cell, Kind.NULL, ""));
        }
        if (stored.isEmpty()) {
            throw config.error(
                    PartitionKeys.PARTITION_BY, "no column would be left for the files; leave one out of it");
        }
        return new Partitioning(levels, stored, names.size());
    }

    public static Partitioning of(State state) {
        List<Level> levels = state.list("levels", State.class).stream()
                .map(level -> new Level(
                        level.text("name"),
                        (int) level.number("cell"),
                        Kind.valueOf(level.text("kind")),
                        level.text("fixed")))
                .toList();
        return new Partitioning(
                levels,
                state.list("stored", Long.class).stream().map(Long::intValue).toList(),
                (int) state.number("width"));
    }

    public State state() {
        List<State> all = levels.stream()
                .map(level -> State.EMPTY
                        .with("name", level.name)
                        .with("cell", level.cell)
                        .with("kind", level.kind.name())
                        .with("fixed", level.fixed))
                .toList();
        return State.EMPTY.with("levels", all).with("stored", stored).with("width", width);
    }

    /** Those of the rows' columns that the files have; none if they are not known. */
    public List<Schema.Column> storedOf(List<Schema.Column> columns) {
        return columns.size() == width
                ? stored.stream()
                        .map(cell -> cell < 0 ? new Schema.Column("", Kind.NULL) : columns.get(cell))
                        .toList()
                : List.of();
    }

    /** The context as a format must see it, whose columns are the stored ones. */
    public <T extends Context> T narrow(Class<T> type, T context) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().equals("rounding") && (int) arguments[0] < stored.size()) {
                int cell = stored.get((int) arguments[0]);
                return context.rounding(cell < 0 ? width + (int) arguments[0] : cell, (String) arguments[1]);
            }
            if (method.getName().equals("sourceSchemas")) {
                return ((JobContext) context)
                        .sourceSchemas().stream()
                                .map(schema -> new Schema(
                                        schema.table(), schema.name(), storedOf(schema.columns()), List.of()))
                                .toList();
            }
            try {
                return method.getName().equals("checkColumn")
                        ? InvocationHandler.invokeDefault(proxy, method, arguments)
                        : method.invoke(context, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return type.cast(Proxy.newProxyInstance(Partitioning.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
