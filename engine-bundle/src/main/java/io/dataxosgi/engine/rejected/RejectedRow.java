package io.dataxosgi.engine.rejected;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.log.Secrets;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Place;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.spi.row.Slice;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a file of rejected rows.
 *
 * @param stage {@link #READ}, {@link #TRANSFORM} or {@link #WRITE}
 * @param content which entry of the job's content, if not the first
 * @param table the target's table that the row was for
 * @param line where it starts in the source; if absent, {@code row} counts the rows of {@code task}
 * @param column counted from 0, if the fault is in one
 * @param columns the names of the columns that the writer gets, where they are known
 * @param input the row's shape for the first transformer, if it has yet to pass one
 * @param names of the values, where the source names them
 * @param kinds of the values; absent if they are text that the reader has yet to parse
 */
public record RejectedRow(
        int format,
        String stage,
        @Nullable String plugin,
        @Nullable Integer content,
        @Nullable String table,
        @Nullable String source,
        @Nullable Long line,
        @Nullable Integer task,
        @Nullable Long row,
        @Nullable Integer column,
        @Nullable String reason,
        @Nullable String detail,
        @Nullable List<String> columns,
        @Nullable Input input,
        @Nullable List<String> names,
        @Nullable List<Kind> kinds,
        List<@Nullable String> values) {
    /** The row has not been through the transformers, here and at the next stage. */
    public static final String READ = "read";

    public static final String TRANSFORM = "transform";
    /** The row is as the writer got it. */
    public static final String WRITE = "write";

    public static final int FORMAT = 1;

    public RejectedRow {
        if (!List.of(READ, TRANSFORM, WRITE).contains(requireNonNull(stage, "it has no \"stage\""))) {
            throw new IllegalArgumentException("its \"stage\" is not read, transform or write");
        }
        requireNonNull(values, "it has no \"values\"");
    }

    /** Who refused a row, and where that row was from and for. */
    public record Origin(
            String stage,
            String plugin,
            String table,
            int task,
            Place place,
            @Nullable Schema input) {}

    /** What a transformer that goes by names must know of the source. */
    public record Input(String table, List<String> columns, List<Kind> kinds) {
        static Input of(Schema rows) {
            return new Input(
                    rows.name(),
                    rows.columns().stream().map(Schema.Column::name).toList(),
                    rows.columns().stream().map(Schema.Column::kind).toList());
        }

        public Schema schema() {
            return new Schema(
                    table,
                    IntStream.range(0, Math.min(columns.size(), kinds.size()))
                            .mapToObj(index -> new Schema.Column(columns.get(index), kinds.get(index)))
                            .toList(),
                    List.of());
        }
    }

    /** A row's values, whole. */
    public record Values(List<String> names, @Nullable List<Kind> kinds, List<@Nullable String> texts) {
        /** In the notation of {@link Row#literal}, with bytes in hexadecimal. */
        public static Values of(Row row) {
            List<Kind> kinds = new ArrayList<>();
            List<@Nullable String> texts = new ArrayList<>();
            for (int column = 0; column < row.width(); column++) {
                kinds.add(row.kind(column));
                texts.add(row.isNull(column) ? null : text(row.literal(column, row.kind(column)), row.kind(column)));
            }
            return new Values(List.of(), kinds, texts);
        }

        private static String text(Slice value, Kind kind) {
            return kind == Kind.BYTES
                    ? HexFormat.of().formatHex(value.array(), value.offset(), value.offset() + value.length())
                    : new String(value.array(), value.offset(), value.length(), UTF_8);
        }
    }

    public static RejectedRow of(
            int content, List<String> columns, Origin origin, DataException cause, Values values, Secrets secrets) {
        long position = origin.place().position();
        return new RejectedRow(
                FORMAT,
                origin.stage(),
                origin.plugin(),
                content == 0 ? null : content,
                orAbsent(origin.table()),
                orAbsent(secrets.mask(origin.place().source())),
                position >= 0 ? position : null,
                position >= 0 ? null : origin.task(),
                position >= 0 ? null : -position,
                cause.column() >= 0 ? cause.column() : null,
                cause.reason(),
                orAbsent(secrets.mask(cause.detail())),
                columns.isEmpty() ? null : columns,
                origin.input() == null || origin.stage().equals(WRITE) ? null : Input.of(origin.input()),
                values.names().isEmpty() ? null : values.names(),
                values.kinds(),
                values.texts());
    }

    /** What the summary groups rows by. */
    String group() {
        return column == null ? String.valueOf(reason) : "column[" + column + "]: " + reason;
    }

    private static @Nullable String orAbsent(String text) {
        return text.isEmpty() ? null : text;
    }
}
