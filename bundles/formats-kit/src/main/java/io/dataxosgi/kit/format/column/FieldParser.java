package io.dataxosgi.kit.format.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DatePattern;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a column's cell of a text that is not null. */
public record FieldParser(
        Kind kind, @Nullable DatePattern pattern, @Nullable NumberStyle style) {
    /** Takes the separators of the reader, which the column's own outrank. */
    public static FieldParser of(DeclaredColumn column, Optional<NumberStyle> numbers, Context context) {
        boolean number = column.value().isEmpty() && (column.kind() == Kind.LONG || column.kind() == Kind.DECIMAL);
        return new FieldParser(
                column.kind(),
                column.format().map(context::datePattern).orElse(null),
                number ? column.numbers().orElse(numbers.orElse(null)) : null);
    }

    public void add(byte[] utf8, int offset, int length, RowSender out) {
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
