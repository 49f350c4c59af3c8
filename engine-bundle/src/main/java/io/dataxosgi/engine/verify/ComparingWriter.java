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
import java.util.List;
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
    private volatile @Nullable ComparisonPass pass;
    private volatile boolean alike;
    private volatile boolean converts;

    ComparingWriter(BoundPlugin<Writer> writer, Supplier<Converter> converters) {
        this.writer = writer;
        this.converters = converters;
    }

    /** Known once the job has started. */
    List<Schema> tables() {
        return tables;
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
                        .map(table -> table.key().isEmpty() ? keyedBySplitColumn(table, context) : table)
                        .toList();
                alike = areAlike(context.sourceSchemas(), tables);
                List<String> names = tables.stream().map(Schema::table).toList();
                return opened.split(sources).stream()
                        .map(split -> Split.of(State.EMPTY
                                        .with(TABLE, names.indexOf(split.table()))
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
