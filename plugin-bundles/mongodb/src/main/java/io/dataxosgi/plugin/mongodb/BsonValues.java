package io.dataxosgi.plugin.mongodb;

import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDecimal128;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.types.Decimal128;
import org.bson.types.ObjectId;

/** Makes the values of one field from cells. It throws {@link DataException} for a cell that has no such form. */
final class BsonValues {
    static final Set<String> ITEM_TYPES = Set.of("", "string", "int", "long", "double", "bool", "bytes");

    private final Field field;
    private final Optional<Pattern> splitter;
    private final Rounding rounding;

    BsonValues(Field field, Rounding rounding) {
        this.field = field;
        this.rounding = rounding;
        splitter = field.splitter().map(Pattern::compile);
    }

    BsonValue of(Row row, int column) {
        Kind kind = row.kind(column);
        if (kind == Kind.NULL) {
            return BsonNull.VALUE;
        }
        return switch (field.type()) {
            case "int", "integer" -> integer(row.asLong(column));
            case "objectid" -> objectId(row.asString(column));
            case "json" -> json(row.asString(column));
            case "array" -> array(row.asString(column));
            case "string" -> as(Kind.TEXT, row, column);
            // A type that means nothing here leaves the cell what it is.
            default -> as(field.kind() == Kind.TEXT ? kind : field.kind(), row, column);
        };
    }

    private BsonValue as(Kind kind, Row row, int column) {
        return switch (kind) {
            case BOOLEAN -> BsonBoolean.valueOf(row.asBoolean(column));
            case LONG -> new BsonInt64(row.asLong(column));
            case FLOAT, DOUBLE -> new BsonDouble(row.asDouble(column));
            case DECIMAL -> decimal(row.asDecimal(column));
            case BYTES -> new BsonBinary(row.asBytes(column));
            case DATE, DATE_TIME, INSTANT -> date(row.asInstant(column));
            case NULL, TEXT, TIME -> new BsonString(row.asString(column));
        };
    }

    private BsonValue date(Instant instant) {
        if (!instant.truncatedTo(ChronoUnit.MILLIS).equals(instant)) {
            rounding.round(
                    instant + " does not fit a date, which keeps milliseconds; the type string keeps all digits");
        }
        try {
            return new BsonDateTime(instant.toEpochMilli());
        } catch (ArithmeticException e) {
            throw new DataException("value does not fit its field", "the year is beyond MongoDB's dates");
        }
    }

    private BsonValue json(String text) {
        BsonValue value = ExtendedJson.parse(text);
        ExtendedJson.beyondADouble(text)
                .ifPresent(
                        number -> rounding.round(
                                number
                                        + " has more digits than a double, which a number of JSON becomes; {\"$numberDecimal\": \"...\"} keeps 34"));
        return value;
    }

    private BsonValue array(String text) {
        if (text.isEmpty()) {
            return new BsonArray();
        }
        if (splitter.isPresent()) {
            return new BsonArray(
                    Stream.of(splitter.get().split(text)).map(this::item).toList());
        }
        BsonValue value = json(text);
        if (!value.isArray()) {
            throw new DataException("not a JSON array", "give the field a splitter to cut plain text");
        }
        return value;
    }

    private BsonValue item(String text) {
        try {
            return switch (field.itemType()) {
                case "int" -> new BsonInt32(Integer.parseInt(text.strip()));
                case "long" -> new BsonInt64(Long.parseLong(text.strip()));
                case "double" -> new BsonDouble(Double.parseDouble(text));
                // DataX's word for numbers of one byte.
                case "bytes" -> new BsonInt32(Byte.parseByte(text.strip()));
                case "bool" -> bool(text.strip());
                default -> new BsonString(text);
            };
        } catch (NumberFormatException e) {
            throw new DataException("an item is not of the type " + field.itemType(), "check splitter and itemtype");
        }
    }

    private static BsonValue bool(String text) {
        if (!text.matches("(?i)true|false")) {
            throw new NumberFormatException();
        }
        return BsonBoolean.valueOf(Boolean.parseBoolean(text));
    }

    private static BsonValue integer(long value) {
        if (value != (int) value) {
            throw new DataException("value does not fit its field", "an int has 32 bits; use the type long");
        }
        return new BsonInt32((int) value);
    }

    private static BsonValue decimal(BigDecimal value) {
        try {
            return new BsonDecimal128(new Decimal128(value));
        } catch (NumberFormatException e) {
            throw new DataException("value does not fit its field", "a decimal has 34 digits; use the type string");
        }
    }

    private static BsonValue objectId(String text) {
        if (!ObjectId.isValid(text)) {
            throw new DataException("not an ObjectId", "it has 24 hexadecimal digits");
        }
        return new BsonObjectId(new ObjectId(text));
    }
}
