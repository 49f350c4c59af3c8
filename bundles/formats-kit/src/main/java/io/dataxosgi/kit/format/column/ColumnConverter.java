package io.dataxosgi.kit.format.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DatePattern;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the cells of one entry of a reader's {@code column} from texts, which must be valid UTF-8. */
public final class ColumnConverter {
    private final Kind kind;
    private final byte @Nullable [] constant;
    private final byte @Nullable [] nullFormat;
    private final @Nullable DatePattern pattern;
    private final @Nullable NumberStyle style;

    private ColumnConverter(
            DeclaredColumn column, Optional<NumberStyle> numbers, Optional<String> nullFormat, Context context) {
        this.kind = column.kind();
        this.constant = column.isConstant() ? column.value().get().getBytes(UTF_8) : null;
        this.nullFormat = nullFormat.isPresent() ? nullFormat.get().getBytes(UTF_8) : null;
        this.pattern = column.format().map(context::datePattern).orElse(null);
        boolean number = constant == null && (kind == Kind.LONG || kind == Kind.DECIMAL || kind == Kind.DOUBLE);
        this.style = number ? column.numbers().orElse(numbers.orElse(null)) : null;
    }

    /** Takes the separators of the reader, which a column's own outrank. */
    public static ColumnConverter[] of(
            List<DeclaredColumn> columns, Optional<NumberStyle> numbers, Optional<String> nullFormat, Context context) {
        ColumnConverter[] converters = new ColumnConverter[columns.size()];
        for (int index = 0; index < converters.length; index++) {
            converters[index] = new ColumnConverter(columns.get(index), numbers, nullFormat, context);
        }
        return converters;
    }

    public Kind kind() {
        return kind;
    }

    /** Adds the column's constant, or null if it has none. */
    public void addConstant(RowSender out) {
        if (constant == null) {
            out.addNull();
        } else {
            addText(constant, 0, constant.length, out);
        }
    }

    /** Adds a text that may spell null. */
    public void addText(byte[] utf8, int offset, int length, RowSender out) {
        if (nullFormat != null && Arrays.equals(utf8, offset, offset + length, nullFormat, 0, nullFormat.length)) {
            out.addNull();
        } else {
            addValue(utf8, offset, length, out);
        }
    }

    /** Adds a text that is known not to be null. */
    public void addValue(byte[] utf8, int offset, int length, RowSender out) {
        if (kind == Kind.TEXT) {
            out.addText(utf8, offset, length);
        } else if (pattern != null) {
            Temporal value = pattern.parse(new String(utf8, offset, length, UTF_8));
            out.add(
                    kind == Kind.DATE
                                    && value instanceof LocalDateTime time
                                    && time.toLocalTime().equals(LocalTime.MIDNIGHT)
                            ? time.toLocalDate()
                            : value);
        } else if (style != null) {
            byte[] plain =
                    style.toPlain(new String(utf8, offset, length, UTF_8)).getBytes(UTF_8);
            out.addParsed(kind, plain, 0, plain.length);
        } else if (kind == Kind.BYTES) {
            out.add(BinaryText.parse(utf8, offset, length));
        } else {
            out.addParsed(kind, utf8, offset, length);
        }
    }
}
