package io.dataxosgi.engine.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.engine.connector.ReplayedTables;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.rejected.RejectedRow;
import io.dataxosgi.engine.task.BatchSender;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file of rejected rows in the place of the reader that they came from, in one task for each table.
 *
 * @param content the entry of the job's content whose rows it takes
 */
record ReplayReader(Reader original, ReplayFile file, int content) implements Reader {
    private static final String TABLE = "table";
    private static final String STAMP = "stamp";

    @Override
    public PluginSpec spec() {
        return original.spec().readingStateFormats(1);
    }

    /** Reads the whole file, so that a slip of the editor is found before any row is written. */
    @Override
    public Job job(Config config, JobContext context) throws Exception {
        Map<String, Schema> tables = new LinkedHashMap<>();
        Map<String, Schema> inputs = new HashMap<>();
        file.forEach((row, line) -> {
            if (ReplayFile.contentOf(row) == content) {
                tables.computeIfAbsent(tableOf(row), table -> schemaOf(row));
                Optional.ofNullable(row.input()).ifPresent(input -> inputs.putIfAbsent(tableOf(row), input.schema()));
            }
        });
        State stamped = State.EMPTY.with(STAMP, file.stamp());
        return new ReplayedTables() {
            @Override
            public Map<String, Schema> inputs() {
                return inputs;
            }

            @Override
            public List<Schema> schemas() {
                return List.copyOf(tables.values());
            }

            @Override
            public List<Split> split(int advice) {
                return tables.keySet().stream()
                        .map(table -> Split.of(stamped.with(TABLE, table)).inTable(table))
                        .toList();
            }

            @Override
            public void resume(List<State> splits) {
                if (!splits.get(0).text(STAMP).equals(stamped.text(STAMP))) {
                    throw new JobException(file.path() + ": it is not the file that the unfinished replay began with;"
                            + " give that one, or use --restart (the rows that it wrote stay in the target)");
                }
            }
        };
    }

    @Override
    public Task task(Config config, State split, TaskContext context) throws Exception {
        Replay replay = original.replay(config, context);
        return out -> file.forEach((row, line) -> {
            if (ReplayFile.contentOf(row) == content && tableOf(row).equals(split.text(TABLE))) {
                send(row, line, replay, (BatchSender) out);
            }
        });
    }

    private void send(RejectedRow row, long line, Replay replay, BatchSender out) throws Exception {
        List<String> names = Objects.requireNonNullElse(row.names(), List.of());
        out.source(file.path().toString(), names);
        out.line(line);
        out.edit(null);
        try {
            requireMendedBytes(row);
            if (row.kinds() == null) {
                replay.source(
                        Objects.requireNonNullElse(row.source(), ""),
                        Objects.requireNonNullElse(row.columns(), List.of()),
                        out);
                replay.addCells(names, row.values(), out);
            } else {
                addTyped(row.kinds(), row.values(), out);
            }
        } catch (DataException e) {
            out.reject(e, row.values());
            return;
        }
        out.origin(Objects.requireNonNullElse(row.source(), ""));

        if (row.stage().equals(RejectedRow.WRITE)) {
            out.sendTransformed();
        } else {
            out.send();
        }
    }

    /** The file has only replacement characters for bytes that were invalid, and those would pass for sound text. */
    private static void requireMendedBytes(RejectedRow row) {
        if (DataException.INVALID_BYTES.equals(row.reason())
                && row.values().stream().anyMatch(value -> value != null && value.indexOf('\uFFFD') >= 0)) {
            throw new DataException(
                    DataException.INVALID_BYTES,
                    "the row still has U+FFFD where its bytes were invalid; type the right characters there, or to load"
                            + " it as it is, remove its \"reason\"");
        }
    }

    /** A value that was mended into another kind goes as text, for the writer to convert or refuse. */
    private static void addTyped(List<Kind> kinds, List<@Nullable String> values, RowSender out) {
        for (int i = 0; i < values.size(); i++) {
            String text = values.get(i);
            Kind kind = i < kinds.size() ? kinds.get(i) : null;
            if (text == null || kind == null || kind == Kind.NULL || kind == Kind.TEXT || !addAs(kind, text, out)) {
                out.add(text);
            }
        }
    }

    private static boolean addAs(Kind kind, String text, RowSender out) {
        try {
            if (kind == Kind.BYTES) {
                out.add(HexFormat.of().parseHex(text));
            } else {
                byte[] utf8 = text.getBytes(UTF_8);
                out.addLiteral(kind, utf8, 0, utf8.length);
            }
            return true;
        } catch (DataException | IllegalArgumentException e) {
            return false;
        }
    }

    private static String tableOf(RejectedRow row) {
        return Objects.requireNonNullElse(row.table(), "");
    }

    private static Schema schemaOf(RejectedRow row) {
        List<String> names = Objects.requireNonNullElse(row.columns(), List.of());
        List<Schema.Column> columns =
                names.stream().map(name -> new Schema.Column(name, Kind.TEXT)).toList();
        return new Schema(tableOf(row), columns, List.of());
    }
}
