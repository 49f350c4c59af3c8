package io.dataxosgi.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.DatePattern;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowSender;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Locale;

/** Converts cells in place, by a job's rules. It belongs to one thread, and each result lasts until its next call. */
public final class Converter {
    private final Conversions rules;
    private final Numbers numbers;
    private final Dates dates;
    private final boolean hasPatterns;
    private final AsciiText ascii = new AsciiText();

    private final RoundingListener roundings;
    private int column;
    private long row;

    public Converter(Conversions rules, RoundingListener roundings) {
        this.roundings = roundings;
        this.rules = rules;
        this.hasPatterns = !rules.patterns().isEmpty();
        this.numbers = new Numbers(ascii, this::cut);
        this.dates = new Dates(rules, this::cut);
    }

    /** Says whose value comes next, as {@link RoundingListener} needs to know. */
    public void at(int nextColumn, long nextRow) {
        column = nextColumn;
        row = nextRow;
    }

    private void cut(String change) {
        roundings.cut(column, row, change);
    }

    /** The fraction of a cell's second, which is the same in any zone. */
    public int nano(Cell cell) {
        if (cell.kind() == Kind.NULL) {
            throw missing();
        }
        return dates.toSeconds(cell, Kind.DATE_TIME).nano();
    }

    /** Reads a user's text, as {@link RowSender#addParsed} describes. */
    public Cell parse(Cell text, Kind kind) {
        return Dates.isDate(kind) ? dates.narrow(dates.parse(text), kind) : parseOther(text, kind);
    }

    /** Reads a database's text, as {@link RowSender#addLiteral} describes. */
    public Cell parseLiteral(Cell text, Kind kind) {
        return Dates.isDate(kind) ? dates.narrow(dates.parseLiteral(text, kind), kind) : parseOther(text, kind);
    }

    private Cell parseOther(Cell text, Kind kind) {
        if (kind == Kind.LONG && Numbers.parseShortWhole(text)) {
            return text;
        }
        return kind == Kind.DECIMAL ? Numbers.parse(text) : convert(text, kind);
    }

    /** Converts a cell. A number that does not fit becomes a wider kind of number. */
    public Cell convert(Cell cell, Kind to) {
        if (cell.kind() == Kind.NULL && to != Kind.NULL) {
            throw missing();
        }
        if (cell.kind() == to) {
            return cell;
        }
        return switch (to) {
            case NULL -> cell.set(Kind.NULL, 0);
            case BOOLEAN -> toBoolean(cell);
            case LONG -> Dates.isDate(cell.kind()) ? dates.toEpochMillis(cell) : numbers.toWhole(cell);
            case FLOAT -> numbers.toFloat(cell);
            case DOUBLE -> numbers.toDouble(cell);
            case DECIMAL -> numbers.toDecimal(cell);
            case TEXT -> toText(cell);
            case BYTES -> toBytes(cell);
            case DATE, TIME, DATE_TIME, INSTANT -> dates.convert(cell, to);
        };
    }

    /** Converts a cell to exactly the given kind. */
    public Cell require(Cell cell, Kind to) {
        if (convert(cell, to).kind() != to) {
            throw new DataException(
                    to == Kind.LONG ? "number out of range" : "not a finite number",
                    toText(cell).quoted());
        }
        return cell;
    }

    /** Converts a cell, and writes it as {@link Row#literal} describes. */
    public Cell literal(Cell cell, Kind as) {
        return switch (convert(cell, as).kind()) {
            case FLOAT -> cell.set(Kind.TEXT, Float.toString(cell.floatValue()));
            case DOUBLE -> ascii.shortest(cell) ? cell : cell.set(Kind.TEXT, Double.toString(cell.doubleValue()));
            case DATE, TIME, DATE_TIME, INSTANT -> ascii.date(cell);
            case BYTES -> cell;
            default -> toText(cell);
        };
    }

    private static DataException missing() {
        return new DataException("null where a value is needed", "");
    }

    static DataException impossible(Cell cell, Kind to) {
        return new DataException(
                "cannot convert " + name(cell.kind()) + " to " + name(to),
                "check that the reader's and the writer's columns are in the same order");
    }

    private static String name(Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private Cell toBoolean(Cell cell) {
        if (cell.kind() == Kind.LONG) {
            if (cell.bits() != 0 && cell.bits() != 1) {
                cut(cell.bits() + " would become true");
            }
            return cell.set(Kind.BOOLEAN, cell.bits() == 0 ? 0 : 1);
        }
        if (cell.kind() != Kind.TEXT) {
            throw impossible(cell, Kind.BOOLEAN);
        }
        boolean value = cell.spells("true");
        if (!value && !cell.spells("false")) {
            throw new DataException("not a boolean", cell.quoted() + " is neither true nor false");
        }
        return cell.set(Kind.BOOLEAN, value ? 1 : 0);
    }

    /** Converts a cell to {@code TEXT}. */
    public Cell toText(Cell cell) {
        return switch (cell.kind()) {
            case NULL -> throw missing();
            case TEXT, DECIMAL -> cell.retag(Kind.TEXT);
            case BOOLEAN -> ascii.truth(cell);
            case LONG -> ascii.whole(cell);
            case FLOAT, DOUBLE -> numbers.plain(cell);
            case BYTES -> decode(cell);
            case DATE, TIME, DATE_TIME, INSTANT -> formatDate(cell);
        };
    }

    private Cell formatDate(Cell cell) {
        boolean instant = cell.kind() == Kind.INSTANT;
        DatePattern pattern = hasPatterns ? rules.patterns().get(instant ? Kind.DATE_TIME : cell.kind()) : null;
        if (pattern != null) {
            return cell.set(Kind.TEXT, pattern.format((Temporal) requireNonNull(Boxing.box(cell))));
        }
        return instant ? formatInstant(cell) : ascii.date(cell);
    }

    /** The offset is left out only where the job's zone tells it, which it does not in an hour that is repeated. */
    private Cell formatInstant(Cell cell) {
        ZoneId zone = rules.namedZone().orElse(null);
        if (zone == null) {
            return ascii.withOffset(cell, ZoneOffset.UTC);
        }
        ZoneOffset offset = zone.getRules().getOffset(Instant.ofEpochSecond(cell.bits()));
        cell.set(Kind.DATE_TIME, cell.bits() + offset.getTotalSeconds(), cell.nano());
        boolean repeated = !zone.getRules().isFixedOffset()
                && zone.getRules().getTransition(LocalDateTime.ofEpochSecond(cell.bits(), 0, ZoneOffset.UTC)) != null;
        return repeated ? ascii.withOffset(cell, offset) : ascii.date(cell);
    }

    private Cell decode(Cell cell) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(cell.array(), cell.offset(), cell.length());
            return cell.set(
                    Kind.TEXT, rules.charset().newDecoder().decode(bytes).toString());
        } catch (CharacterCodingException e) {
            throw new DataException(
                    "bytes are not " + rules.charset() + " text",
                    "write them to a binary column, or set common.column.encoding");
        }
    }

    private Cell toBytes(Cell cell) {
        if (cell.kind() != Kind.TEXT) {
            throw impossible(cell, Kind.BYTES);
        }
        if (rules.charset().equals(UTF_8)) {
            return cell.retag(Kind.BYTES);
        }
        try {
            ByteBuffer bytes = rules.charset().newEncoder().encode(CharBuffer.wrap(cell.string()));
            return cell.set(Kind.BYTES, bytes.array(), bytes.arrayOffset(), bytes.limit());
        } catch (CharacterCodingException e) {
            throw new DataException(
                    "text has no form in " + rules.charset(), cell.quoted() + "; set common.column.encoding");
        }
    }
}
