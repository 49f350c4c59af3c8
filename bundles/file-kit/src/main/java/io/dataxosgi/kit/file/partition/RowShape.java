package io.dataxosgi.kit.file.partition;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.file.filter.Condition;
import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.EditableRow;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a reader does to the rows of its format: it puts in the values of each file's partitions, drops the rows that
 * {@code where} excludes, and cuts off the columns that were read for that alone.
 */
public final class RowShape {
    private static final String COLUMN = ColumnKeys.COLUMN.name();

    /** The place of a column that goes after the cells of a row, whose number is not known. */
    private static final int AT_THE_END = -2;

    private final Config config;
    private final List<PartitionColumn> partitions;
    private final Optional<Condition> condition;

    /** Empty if all columns are read. */
    private final List<Object> listed;

    private final List<Object> read;

    /** Takes the partitions of all files. */
    public RowShape(Config config, List<PartitionColumn> found, Optional<Condition> condition) {
        this.config = config;
        this.condition = condition;
        this.listed = readsAll(config) ? List.of() : Names.entries(config, COLUMN);
        this.partitions = new ArrayList<>(found);
        this.read = new ArrayList<>(listed);
        for (int index = 0; index < listed.size(); index++) {
            int level = levelOf(listed.get(index));
            if (level >= 0) {
                read.set(index, Map.of("name", Names.of(listed.get(index)), "value", ""));
            }
            if (level >= 0
                    && listed.get(index) instanceof Map<?, ?> entry
                    && "string".equalsIgnoreCase(String.valueOf(entry.get("type")))) {
                partitions.set(level, new PartitionColumn(found.get(level).name(), Kind.TEXT));
            }
        }
        List<Object> declared = Names.entries(config, PartitionKeys.WHERE_COLUMN.name());
        for (String name : listed.isEmpty()
                ? List.<String>of()
                : condition.map(Condition::columns).orElse(List.of())) {
            if (levelOf(name) < 0 && Names.indexOf(name, namesOf(read)) < 0) {
                int entry = Names.indexOf(name, namesOf(declared));
                read.add(entry < 0 ? Map.of("name", name) : declared.get(entry));
            }
        }
    }

    /** Whether a reader lists no columns. */
    public static boolean readsAll(Config config) {
        List<String> names = namesOf(Names.entries(config, COLUMN));
        return names.isEmpty() || names.equals(List.of("*"));
    }

    /** Whether a file may hold a column itself, given the format's rows. */
    public boolean mayBeStored(String name, List<Schema> ofFormat) {
        return Names.indexOf(name, listed.isEmpty() ? namesIn(ofFormat) : namesOf(listed)) >= 0;
    }

    private static List<String> namesOf(List<Object> entries) {
        return entries.stream().map(Names::of).toList();
    }

    private int levelOf(Object entry) {
        boolean byName =
                !(entry instanceof Map<?, ?> members) || (members.get("index") == null && members.get("value") == null);
        return byName
                ? Names.indexOf(
                        Names.of(entry),
                        partitions.stream().map(PartitionColumn::name).toList())
                : -1;
    }

    /** The parameters for the format. A column of a partition is a constant there. */
    public Config forFormat() {
        return read.equals(listed) ? config : config.with(Map.of(COLUMN, read));
    }

    /** The rows, given the format's. */
    public List<Schema> schemas(List<Schema> ofFormat) {
        if (ofFormat.isEmpty() || (partitions.isEmpty() && condition.isEmpty())) {
            return ofFormat;
        }
        List<Schema.Column> columns = new ArrayList<>(ofFormat.get(0).columns());
        List<Integer> places = placesOfPartitions(ofFormat);
        for (int level = 0; level < places.size(); level++) {
            Kind kind = partitions.get(level).kind();
            Schema.Column column = new Schema.Column(
                    partitions.get(level).name(), kind, 0, -1, true, kind == Kind.DATE_TIME ? "datetime" : "");
            if (places.get(level) >= columns.size()) {
                columns.add(column);
            } else if (places.get(level) >= 0) {
                columns.set(places.get(level), column);
            }
        }
        return List.of(new Schema("", listed.isEmpty() ? columns : columns.subList(0, listed.size()), List.of()));
    }

    private static List<String> namesIn(List<Schema> schemas) {
        return schemas.stream()
                .limit(1)
                .flatMap(schema -> schema.columns().stream())
                .map(Schema.Column::name)
                .toList();
    }

    /** A column that the files have too is read from them. */
    private List<Integer> placesOfPartitions(List<Schema> ofFormat) {
        List<String> names = namesIn(ofFormat);
        List<Integer> levels = listed.stream().map(this::levelOf).toList();
        List<Integer> places = new ArrayList<>();
        int next = names.size();
        for (PartitionColumn column : partitions) {
            if (!listed.isEmpty()) {
                places.add(levels.indexOf(places.size()));
            } else {
                places.add(names.isEmpty() ? AT_THE_END : Names.indexOf(column.name(), names) < 0 ? next++ : -1);
            }
        }
        return places;
    }

    /** What the tasks need besides the parameters. It fails if {@code where} names no column. */
    public State state(List<Schema> ofFormat) {
        List<String> names = listed.isEmpty() ? namesIn(ofFormat) : namesOf(read);
        List<Integer> tested = new ArrayList<>();
        for (String name : condition.map(Condition::columns).orElse(List.of())) {
            tested.add(Names.indexOf(name, names));
            if (tested.get(tested.size() - 1) < 0 && levelOf(name) < 0) {
                List<String> known = Stream.concat(
                                names.stream(), partitions.stream().map(PartitionColumn::name))
                        .toList();
                throw config.error(
                        PartitionKeys.WHERE,
                        "there is no column " + name
                                + (known.isEmpty()
                                        ? "; name the columns in column"
                                        : ", only " + String.join(", ", known)));
            }
        }
        return State.EMPTY
                .with("names", partitions.stream().map(PartitionColumn::name).toList())
                .with(
                        "kinds",
                        partitions.stream().map(column -> column.kind().name()).toList())
                .with("places", placesOfPartitions(ofFormat))
                .with("tested", tested);
    }

    /** The partitions of a {@link #state}. */
    public static List<PartitionColumn> partitionsIn(State state) {
        List<String> names = state.list("names", String.class);
        List<String> kinds = state.list("kinds", String.class);
        return IntStream.range(0, names.size())
                .mapToObj(level -> new PartitionColumn(names.get(level), Kind.valueOf(kinds.get(level))))
                .toList();
    }

    /** The edit for the rows of a file whose folders have these values. */
    public Predicate<EditableRow> edit(State state, Map<String, @Nullable String> folders, Context context) {
        List<@Nullable Object> values = new ArrayList<>();
        partitions.forEach(column -> values.add(column.valueIn(folders)));
        int[] places = state.list("places", Long.class).stream()
                .mapToInt(Long::intValue)
                .toArray();
        Predicate<Row> wanted = condition
                .map(where -> filter(where, state.list("tested", Long.class), values, context))
                .orElse(row -> true);
        return row -> {
            if (!wanted.test(row)) {
                return false;
            }
            for (int level = 0; level < places.length; level++) {
                if (places[level] != -1) {
                    row.set(places[level] == AT_THE_END ? row.width() : places[level], values.get(level));
                }
            }
            if (read.size() > listed.size()) {
                row.resize(listed.size());
            }
            return true;
        };
    }

    private Predicate<Row> filter(Condition where, List<Long> cells, List<@Nullable Object> values, Context context) {
        Map<String, Function<Row, @Nullable Object>> sources = new HashMap<>();
        for (String name : where.columns()) {
            int level = levelOf(name);
            int cell = cells.get(sources.size()).intValue();
            sources.put(
                    name,
                    level >= 0 && (cell < 0 || !listed.isEmpty()) ? row -> values.get(level) : row -> row.value(cell));
        }
        return row -> Condition.TRUE
                == where.evaluate(test -> {
                    try {
                        return test.on(
                                requireNonNull(sources.get(test.column())).apply(row), context);
                    } catch (IllegalArgumentException e) {
                        throw config.error(
                                PartitionKeys.WHERE, "cannot test " + test.column() + ": " + e.getMessage(), e);
                    }
                });
    }
}
