package io.dataxosgi.kit.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextWriterKeys;
import io.dataxosgi.kit.format.column.Advice;
import io.dataxosgi.kit.format.column.BinaryText;
import io.dataxosgi.kit.format.stream.LineWriter;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.DatePattern;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.io.IOException;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells the cells of rows as text, and leaves the punctuation to a {@link LineFormat}. */
final class TextRowWriter extends LineWriter {
    private static final Pattern FORMULA = Pattern.compile("(?s)(?![-+]?\\d+(\\.\\d+)?\\z)(\\s*[-+=@]|[\\t\\r\\n]).*");

    private final LineFormat format;
    private final @Nullable DatePattern datePattern;
    private final TextOutput.@Nullable Typing typing;
    private final boolean base64;
    private final boolean hex;
    private final boolean withOffset;

    /** The text that cannot be told from null, if there is one. */
    private final byte @Nullable [] nullLike;

    private final List<String> header;
    private final Map<Integer, Rounding> roundings = new HashMap<>();
    private final boolean guarded;

    TextRowWriter(
            Config config,
            LineFormat format,
            TextOutput.@Nullable Typing typing,
            List<String> header,
            Parts parts,
            WriteContext context)
            throws IOException {
        super(parts, context);
        this.format = format;
        this.typing = typing;
        this.header = header;
        this.datePattern = Settings.filled(config, TextWriterKeys.DATE_FORMAT)
                .map(context::datePattern)
                .orElse(null);
        this.base64 = config.find(TextWriterKeys.BYTE_ENCODING).orElse("").equalsIgnoreCase("base64");
        this.hex = config.find(TextWriterKeys.BYTE_ENCODING).orElse("").equalsIgnoreCase("hex");
        this.withOffset = config.get(TextWriterKeys.WITH_OFFSET);
        this.nullLike = format.tellsNullFromText() ? null : format.nullFormat;
        this.guarded = config.get(TextWriterKeys.GUARD_FORMULAS);
    }

    void startFile() {
        format.startFile(guarded ? header.stream().map(TextRowWriter::guard).toList() : header, lines);
    }

    @Override
    protected void endFile() {
        format.endFile(lines);
    }

    @Override
    protected void add(Row row) {
        if (typing != null) {
            typing.checkWidth(row);
        }
        int width = row.width();
        format.startRow(width, lines);
        for (int column = 0; column < width; column++) {
            format.separate(column, lines);
            try {
                addCell(row, column);
            } catch (DataException e) {
                boolean binary = row.kind(column) == Kind.BYTES && !base64 && !hex;
                throw Advice.add(
                        e.inColumn(column),
                        binary ? Optional.of("for binary values, set byteEncoding to base64") : Optional.empty());
            }
        }
        format.endRow(lines);
    }

    private void addCell(Row row, int column) {
        Kind kind = row.kind(column);
        if (kind == Kind.NULL) {
            if (row.width() == 1 && format.writesLoneNullAsText()) {
                accept(row, column, "a null alone in its row is written as \"\", which reads back as the empty text");
            }
            format.nullValue(column, lines);
        } else if (typing == null
                && (kind == Kind.LONG || kind == Kind.DECIMAL || kind == Kind.DOUBLE || kind == Kind.BOOLEAN)) {
            Slice text = row.text(column);
            check(row, column, text.array(), text.offset(), text.length());
            format.number(column, text.array(), text.offset(), text.length(), lines);
        } else if (kind == Kind.BYTES && base64) {
            addText(row, column, Base64.getEncoder().encodeToString(row.asBytes(column)));
        } else if (kind == Kind.BYTES && hex) {
            addText(row, column, BinaryText.hex(row.asBytes(column)));
        } else if (kind == Kind.INSTANT && withOffset) {
            Slice utc = row.literal(column, kind);
            addText(row, column, new String(utc.array(), utc.offset(), utc.length(), UTF_8) + "+00:00");
        } else if (datePattern != null && isDate(kind) && row.value(column) instanceof Temporal date) {
            addText(row, column, datePattern.format(date));
        } else if (guarded && kind == Kind.TEXT) {
            addText(row, column, guard(row.asString(column)));
        } else if (typing != null) {
            typing.spell(row, column, (index, utf8, offset, length) -> addText(row, index, utf8, offset, length));
        } else {
            Slice text = row.text(column);
            addText(row, column, text.array(), text.offset(), text.length());
        }
    }

    /** A plain number is no formula, though it may start with a sign. */
    private static String guard(String text) {
        return FORMULA.matcher(text).matches() ? "'" + text : text;
    }

    private void addText(Row row, int column, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        addText(row, column, utf8, 0, utf8.length);
    }

    private void addText(Row row, int column, byte[] utf8, int offset, int length) {
        check(row, column, utf8, offset, length);
        if (hex && BinaryText.startsAsHex(utf8, offset, length) && row.kind(column) != Kind.BYTES) {
            format.quotedValue(column, utf8, offset, length, lines);
        } else {
            format.value(column, utf8, offset, length, lines);
        }
    }

    private void check(Row row, int column, byte[] utf8, int offset, int length) {
        encoder.check(utf8, offset, length);
        if (nullLike != null
                && length == nullLike.length
                && Arrays.equals(utf8, offset, offset + length, nullLike, 0, length)) {
            accept(
                    row,
                    column,
                    Settings.show(new String(nullLike, UTF_8))
                            + " is also the nullFormat, so it would read back as null");
        }
    }

    /** Throws unless the job allows the column's values to change. */
    private void accept(Row row, int column, String change) {
        roundings
                .computeIfAbsent(
                        column, index -> context.rounding(index, index < header.size() ? header.get(index) : ""))
                .round(
                        row,
                        change
                                + " (to keep it, set a \"nullFormat\" that no value has, such as \"\\\\N\"; in copy, --null)");
    }

    static boolean isDate(Kind kind) {
        return kind == Kind.DATE || kind == Kind.TIME || kind == Kind.DATE_TIME || kind == Kind.INSTANT;
    }
}
