package io.dataxosgi.kit.file;

import static io.dataxosgi.kit.file.AbstractFileWriter.NAMING;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.kit.file.partition.Partitioning;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which files a writer's job makes: for each table if {@code fileName} has <code>{table}</code>, and under which names. */
final class OutputPlan {

    private static final String TABLE = "{table}";
    private static final Pattern EXTENSIONS = Pattern.compile("(?s)(.+?)((?:\\.[A-Za-z]\\w*)*)");

    /**
     * One task's file.
     *
     * @param published the name under which it ends up, alone or joined with others; empty for one with an id
     * @param columns those that the files have
     * @param continued whether another task's file comes before it, and has the header
     */
    record TaskFile(
            String fileName,
            String published,
            List<Schema.Column> columns,
            boolean continued,
            Optional<Partitioning> partitioning) {
        private static final String PARTITIONING = "partitioning";

        static TaskFile of(State split) {
            List<Schema.Column> columns = new ArrayList<>();
            List<String> types = split.has("types") ? split.list("types", String.class) : List.of();
            for (String name : split.list("header", String.class)) {
                String[] type = (types.isEmpty() ? "TEXT 0 -1 true " : types.get(columns.size())).split(" ", 5);
                columns.add(new Schema.Column(
                        name,
                        Kind.valueOf(type[0]),
                        Integer.parseInt(type[1]),
                        Integer.parseInt(type[2]),
                        Boolean.parseBoolean(type[3]),
                        type[4]));
            }
            return new TaskFile(
                    split.text("fileName"),
                    split.text("published"),
                    columns,
                    split.flag("continued"),
                    split.has(PARTITIONING)
                            ? Optional.of(Partitioning.of(split.state(PARTITIONING)))
                            : Optional.empty());
        }

        State state() {
            List<String> header = new ArrayList<>();
            List<String> types = new ArrayList<>();
            for (Schema.Column column : columns) {
                header.add(column.name());
                types.add(column.kind() + " " + column.size() + " " + column.scale() + " " + column.nullable() + " "
                        + column.type());
            }
            return partitioning
                    .map(levels -> State.EMPTY.with(PARTITIONING, levels.state()))
                    .orElse(State.EMPTY)
                    .with("fileName", fileName)
                    .with("published", published)
                    .with("header", header)
                    .with("types", types)
                    .with("continued", continued);
        }
    }

    private final AbstractFileWriter writer;
    private final Config config;
    private final JobContext context;
    private final String naming;
    private final NameStyle style;
    private final FileFormat.Output format;
    /** By the reader's table; under the empty string if all go to the same files. */
    private final Map<String, OutputNames> byTable = new LinkedHashMap<>();

    /**
     * Works out the names.
     *
     * @param replay whether the reader's tables are names of files already, to which new ones are added
     */
    OutputPlan(AbstractFileWriter writer, Config config, JobContext context, boolean replay) {
        Destination destination = writer.destination(config);
        this.writer = writer;
        Parameter<?> fileName = destination.nameKey();
        this.style = destination.style();
        this.format = writer.output(config, context);
        this.config = config;
        this.context = context;
        this.naming = replay && destination.isSingle() ? "unique" : destination.naming();
        String template = destination.fileName();
        if (!template.contains(TABLE)) {
            byTable.put("", new OutputNames(template));
            return;
        }
        String pattern = Stream.of(template.split(Pattern.quote(TABLE), -1))
                .map(Pattern::quote)
                .collect(joining(".+"));
        context.sourceTables()
                .forEach((table, name) ->
                        byTable.put(table, new OutputNames(replay ? name : template.replace(TABLE, name))));
        if (byTable.isEmpty() || context.sourceTables().containsValue("")) {
            throw config.error(
                    fileName,
                    "{table} stands for each of the reader's tables, but " + context.peerName()
                            + " reads none that has a name; write the name out");
        }
        for (OutputNames names : byTable.values()) {
            if (names.fileName().matches("(?s).*[/\\\\\0].*|\\.\\.?")
                    || !names.fileName().matches("(?s)" + pattern)) {
                throw config.error(fileName, names.fileName() + " cannot be one of these files; leave that table out");
            }
        }
    }

    /** Fails if the files cannot take the reader's columns. */
    void check() {
        List<Optional<Partitioning>> layouts =
                labels().stream().map(this::partitioningOf).distinct().toList();
        if (layouts.size() > 1) {
            throw config.error(
                    PartitionKeys.PARTITION_BY,
                    "the reader's tables differ in their columns; give each a job of its own");
        }
        format.check(layouts.get(0)
                .map(layout -> layout.narrow(JobContext.class, context))
                .orElse(context));
    }

    Optional<Partitioning> partitioningOf(String label) {
        return writer.partitioning(
                config,
                sourceColumns(table -> labelOf(table).equals(label)).stream()
                        .map(Schema.Column::name)
                        .toList());
    }

    /** Whether one task must write its one file. */
    boolean cannotJoinParts() {
        return isSingle() && !format.hasParts();
    }

    boolean isSingle() {
        return naming.equals("single");
    }

    /**
     * The tasks' splits.
     *
     * @param taken whether a numbered name must be passed over
     */
    List<Split> split(List<Split> sources, Predicate<String> taken) {
        Map<String, Integer> made = new HashMap<>();
        List<Split> splits = new ArrayList<>();
        for (Split source : sources) {
            String fileName = namesOf(source.table()).fileName();
            int number = made.getOrDefault(fileName, 0);
            boolean continued = naming.equals("single") && number > 0;
            if (continued && !format.hasParts()) {
                throw config.error(
                        NAMING,
                        "the files of several tasks cannot be joined in this format, compression or encoding; use numbered");
            }
            while (naming.equals("numbered") && taken.test(numbered(fileName, String.valueOf(number)))) {
                number++;
            }
            made.put(fileName, number + 1);
            String published = switch (naming) {
                case "single" -> style.complete(fileName);
                case "numbered" -> numbered(fileName, String.valueOf(number));
                default -> "";
            };
            splits.add(Split.of(new TaskFile(
                                    fileName,
                                    published,
                                    columns(source.table()),
                                    continued,
                                    partitioningOf(labelOf(source.table())))
                            .state())
                    .inTable(labelOf(source.table())));
        }
        return splits;
    }

    /** What the writer's splits call the reader's tables. */
    List<String> labels() {
        return byTable.keySet().stream().map(this::labelOf).distinct().toList();
    }

    /** The columns that the files of a label get from the first of the reader's tables that go there. */
    List<Schema.Column> sourceColumnsOf(String label) {
        return stored(sourceColumns(table -> labelOf(table).equals(label)), label);
    }

    private List<Schema.Column> stored(List<Schema.Column> columns, String label) {
        return partitioningOf(label).map(layout -> layout.storedOf(columns)).orElse(columns);
    }

    /** Whether a file is published output of this writer, and not of one whose name merely starts alike. */
    boolean owns(String name) {
        return byTable.values().stream().anyMatch(names -> owns(names, name));
    }

    boolean owns(String label, String name) {
        return owns(label.isEmpty() ? namesOf("") : new OutputNames(label), name);
    }

    /** Whether {@code nonConflict} forbids a name. */
    boolean conflictsWith(String name) {
        return naming.equals("unique")
                ? byTable.values().stream().anyMatch(names -> name.startsWith(names.fileName()))
                : owns(name);
    }

    /** The tag of a staged file, if it is one of this writer's. */
    Optional<String> tagOf(String name) {
        return OutputNames.isStaged(name)
                ? byTable.values().stream()
                        .flatMap(names -> names.tagOf(name).stream())
                        .findFirst()
                : Optional.empty();
    }

    private boolean owns(OutputNames names, String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        if (style.owns(names.fileName(), name)
                || (naming.equals("single") && name.equals(style.complete(names.fileName())))) {
            return true;
        }
        String[] around = numbered(names.fileName(), "\0").split("\0", -1);
        return naming.equals("numbered")
                && name.matches(Pattern.quote(around[0]) + "(0|[1-9]\\d*)" + Pattern.quote(around[1]));
    }

    private String numbered(String fileName, String number) {
        Matcher parts = EXTENSIONS.matcher(fileName);
        return style.complete(
                parts.matches() ? parts.group(1) + "_" + number + parts.group(2) : fileName + "_" + number);
    }

    private List<Schema.Column> columns(String table) {
        List<Schema.Column> source = stored(sourceColumns(table::equals), labelOf(table));
        return format.columns(source.stream().anyMatch(column -> column.name().isEmpty()) ? List.of() : source);
    }

    private List<Schema.Column> sourceColumns(Predicate<String> tables) {
        for (Schema schema : context.sourceSchemas()) {
            if (tables.test(schema.table())) {
                return schema.columns();
            }
        }
        return List.of();
    }

    private String labelOf(String table) {
        return byTable.containsKey("") ? "" : namesOf(table).fileName();
    }

    private OutputNames namesOf(String table) {
        return requireNonNull(byTable.getOrDefault(table, byTable.get("")), table);
    }
}
