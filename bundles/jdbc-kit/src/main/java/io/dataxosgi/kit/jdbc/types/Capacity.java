package io.dataxosgi.kit.jdbc.types;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What a column keeps of a value. It tells of the values that the database would round, cut or replace in silence; those
 * that it refuses need no word here.
 */
@FunctionalInterface
public interface Capacity {
    /** For a column that stores a value as it is, or not at all. */
    Capacity ANY = text -> null;

    /** What would become of the value that a text spells; null if it is kept. */
    @Nullable
    String loss(String text);

    /** The same for a cell that is not null. This runs for every row. */
    default @Nullable String loss(Row row, int column, Kind kind) {
        return loss(row.asString(column));
    }

    /** The same column, for texts whose last blanks only fill the source's column. */
    default Capacity forPaddedTexts() {
        return this;
    }

    /** Goes by a column's kind, size and scale. Encoders judge whole numbers, and the engine dates and booleans. */
    static Capacity of(Schema.Column column) {
        int size = column.size();
        return switch (column.kind()) {
            case DECIMAL -> size > 0 && column.scale() >= 0 ? new DecimalPlaces(column.scale()) : ANY;
            case FLOAT, DOUBLE -> new FloatRange(column.kind());
            case TIME, DATE_TIME, INSTANT -> column.scale() >= 0 ? new SecondDigits(column.scale()) : ANY;
            case TEXT -> size > 0 ? new TextLength(size, TextLength.Unit.UTF_16) : ANY;
            case BYTES -> size > 0 && column.type().equals("binary") ? new FixedBytes(size) : ANY;
            default -> ANY;
        };
    }

    /** The start of a value in quotes, for a message. */
    static String quoted(String text) {
        int most = Math.min(60, text.codePointCount(0, text.length()));
        String start = text.substring(0, text.offsetByCodePoints(0, most));
        return '"'
                + start.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t")
                + (start.length() < text.length() ? "...\"" : "\"");
    }
}
