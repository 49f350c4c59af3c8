package io.dataxosgi.engine.verify;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.channel.RowTap;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.value.Converter;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.ReadBack;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A job's writer as a comparison runs it: it writes nothing, and shows both sides' rows to the current pass. */
final class ComparingWriter implements Writer {
    private static final String TABLE = "table";
    private static final String SPLIT = "split";

    private final BoundPlugin<Writer> writer;
    private final Supplier<Converter> converters;
    private volatile @Nullable ReadBack readBack;
    private volatile List<Schema> tables = List.of();
    private volatile List<Schema> shown = List.of();
    private volatile @Nullable ComparisonPass pass;
    private volatile boolean alike;
    private volatile boolean converts;

    ComparingWriter(BoundPlugin<Writer> writer, Supplier<Converter> converters) {
        this.writer = writer;
        this.converters = converters;
    }

    /** Known once the job has started. One without a key has the reader's split column in its place. */
    List<Schema> tables() {
        return shown;
    }

    /** The same with their own keys. */
    List<Schema> keyedTables() {
        return tables;
    }

    ReadBack readBack() {
        return requireNonNull(readBack);
    }

    /** Whether the source is a database whose columns are so like the target's that its rows may well need no converting. */
    boolean isLikeSource() {
        return alike;
    }

    void begin(ComparisonPass next, boolean converting) {
        pass = next;
        converts = converting;
    }

    @Override
    public PluginSpec spec() {
        return writer.plugin().spec();
    }

    @Override
    public Job job(Config config, JobContext context) throws Exception {
        ReadBack opened = writer.plugin()
                .readBack(config, context)
                .orElseThrow(() -> new JobException(config.place() + ": what " + writer.name()
                        + " writes cannot be read back, so this job cannot be verified"));
        readBack = opened;
        return new Job() {
            /** Several tables pair with the reader's tasks, as they did in the load. */
            @Override
            public boolean needsWholeSources() throws Exception {
                return opened.schemas().size() > 1;
            }

            @Override
            public List<Split> split(List<Split> sources) throws Exception {
                tables = opened.schemas().stream()
                        .map(table -> withoutTimes(table, context))
                        .toList();
                shown = tables.stream()
                        .map(table -> table.key().isEmpty() ? keyedBySplitColumn(table, context) : table)
                        .toList();
                alike = areAlike(context.sourceSchemas(), tables);
                Map<String, Integer> places = new HashMap<>();
                IntStream.range(0, tables.size())
                        .forEach(place -> places.putIfAbsent(tables.get(place).table(), place));
                return opened.split(sources).stream()
                        .map(split -> Split.of(State.EMPTY
                                        .with(TABLE, places.getOrDefault(split.table(), -1))
                                        .with(SPLIT, split.state()))
                                .inTable(split.table()))
                        .toList();
            }

            @Override
            public void close() throws Exception {
                opened.close();
            }
        };
    }

    /** Marks the columns that get the time of a load. They have the source's names, or failing that its positions. */
    private static Schema withoutTimes(Schema target, JobContext context) {
        List<Schema.Column> columns = new ArrayList<>(target.columns());
        for (Schema source : context.sourceSchemas()) {
            for (int index = 0; index < source.columns().size(); index++) {
                Schema.Column timed = source.columns().get(index);
                if (timed.type().equals(Schema.Column.OF_THE_LOAD)) {
                    boolean byPlace = context.sourceSchemas().size() == 1
                            && source.columns().size() == columns.size();
                    int place = byPlace
                            ? index
                            : columns.stream().map(Schema.Column::name).toList().indexOf(timed.name());
                    if (place >= 0) {
                        columns.set(
                                place,
                                new Schema.Column(columns.get(place).name(), timed.kind(), 0, -1, true, timed.type()));
                    }
                }
            }
        }
        return new Schema(target.table(), target.name(), columns, target.key());
    }

    private static boolean areAlike(List<Schema> sources, List<Schema> targets) {
        return !sources.isEmpty()
                && sources.stream()
                        .flatMap(source -> source.columns().stream())
                        .noneMatch(column -> column.type().isEmpty())
                && shapes(sources).equals(shapes(targets));
    }

    private static Set<List<String>> shapes(List<Schema> tables) {
        return tables.stream()
                .map(table -> table.columns().stream()
                        .map(column -> column.kind() + (column.kind() == Kind.DECIMAL ? " " + column.scale() : ""))
                        .toList())
                .collect(Collectors.toSet());
    }

    /** The column that gets the reader's split column is at the same position, or failing that has the same name. */
    private static Schema keyedBySplitColumn(Schema target, JobContext context) {
        String key = context.peerTraits().splitColumn();
        List<Schema.Column> source =
                context.sourceSchemas().stream().findFirst().orElse(target).columns();
        return new Schema(
                target.table(),
                target.columns(),
                IntStream.range(0, Math.min(source.size(), target.columns().size()))
                        .filter(i -> !key.isEmpty() && source.get(i).name().equalsIgnoreCase(key))
                        .limit(1)
                        .mapToObj(i -> target.columns().get(i).name())
                        .toList());
    }

    /** Takes the source's rows as the target would give them back or, for one of its {@link #ownSplits}, the target's. */
    @Override
    public Task task(Config config, State split, WriteContext context) throws Exception {
        if (!split.has(SPLIT) || !converts) {
            Consumer<Row> consumer = consumer(split.has(SPLIT) ? RowOrigin.SOURCE : RowOrigin.TARGET, split);
            return batch -> batch.forEach(consumer);
        }
        RowTap converted = new RowTap(converters.get(), consumer(RowOrigin.SOURCE, split));
        return requireNonNull(readBack).convert(split.state(SPLIT), context, converted);
    }

    /** One split for each table, for both {@link #reader} and this writer. */
    List<Split> ownSplits() {
        return IntStream.range(0, tables.size())
                .mapToObj(table -> Split.of(State.EMPTY.with(TABLE, table)))
                .toList();
    }

    /** Reads the target's own rows. */
    Reader reader() {
        return new Reader() {
            @Override
            public PluginSpec spec() {
                return ComparingWriter.this.spec();
            }

            @Override
            public Reader.Task task(Config config, State split, TaskContext context) {
                String table = tables.get((int) split.number(TABLE)).table();
                return out -> requireNonNull(readBack).read(table, context, out);
            }
        };
    }

    private Consumer<Row> consumer(RowOrigin origin, State split) {
        return requireNonNull(pass).consumer(origin, (int) split.number(TABLE));
    }
}
