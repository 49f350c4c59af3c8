package io.dataxosgi.kit.jdbc.types;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.math.BigInteger;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.function.Consumer;

/**
 * The types of one kind of database, in both directions: {@link #of} maps its own columns, and {@link #declare} chooses its
 * type for a column of any source. By default they are those of JDBC and standard SQL.
 */
public class TypeMappings {
    protected static final int MICRO_DIGITS = 6;
    private static final int MOST_DIGITS = 38;
    private static final int USUAL_SCALE = 10;
    private static final int LONGEST = 4000;
    private static final Lengths VARBINARY = new Lengths("varbinary(?)", LONGEST, LONGEST, 255, "blob");
    private static final Lengths VARCHAR = new Lengths("varchar(?)", LONGEST, LONGEST, 255, "clob");

    /** A new mapping for a column as the driver describes it. It asks no server. */
    public ColumnMapping of(Column column) {
        Kind kind = TypedValues.kind(column);
        ColumnMapping mapping = ColumnMapping.typed(column, kind);
        return switch (column.jdbcType()) {
            case Types.NUMERIC, Types.DECIMAL -> mapping.sized(column.type().contains("float") ? 0 : column.size());
            case Types.VARCHAR, Types.NVARCHAR, Types.BINARY, Types.VARBINARY -> mapping.sized(column.size());
            case Types.CHAR, Types.NCHAR -> mapping.sized(column.size()).named("bpchar");
            default -> mapping.sized(TypedValues.bits(column));
        };
    }

    /** The mappings for a task that writes some columns of a table. */
    public List<ColumnMapping> forWriting(Session session, String table, List<Column> columns) throws SQLException {
        List<ColumnMapping> mappings = columns.stream().map(this::of).toList();
        for (ColumnMapping mapping : mappings) {
            complete(mapping, session, table);
        }
        return mappings;
    }

    /** Adds to one of them what only the server can tell. */
    protected void complete(ColumnMapping mapping, Session session, String table) throws SQLException {}

    /**
     * The type that holds every value of a source's column.
     *
     * @param key whether it is in the primary key
     * @param narrowing told what is lost, where the database has no such type
     */
    public String declare(Schema.Column column, boolean key, Consumer<String> narrowing) {
        return switch (column.kind()) {
            case BOOLEAN -> "boolean";
            case LONG -> integer(column, "integer", "numeric(20)");
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            case DECIMAL -> decimal(column, MOST_DIGITS, MOST_DIGITS, USUAL_SCALE, narrowing);
            case BYTES -> VARBINARY.declare(column.size(), key, narrowing);
            case DATE -> "date";
            case TIME -> "time" + secondDigits(column, MICRO_DIGITS, narrowing);
            case DATE_TIME -> "timestamp" + secondDigits(column, MICRO_DIGITS, narrowing);
            case INSTANT -> "timestamp" + secondDigits(column, MICRO_DIGITS, narrowing) + " with time zone";
            // A length may count units of UTF-16, of which a character takes up to two.
            case TEXT, NULL -> VARCHAR.declare(2 * Math.min(column.size(), LONGEST), key, narrowing);
        };
    }

    /** The types that one server and job {@linkplain #declare declare}. */
    public TypeMappings forDeclaring(Session session) throws SQLException {
        return this;
    }

    /**
     * The columns with as many of their lengths as one row has room for.
     *
     * @param key the positions of the primary key
     */
    public List<Schema.Column> fitted(List<Schema.Column> columns, List<Integer> key) {
        return columns;
    }

    /** Whether a column holds only values of its type. */
    public boolean hasStrictTypes() {
        return true;
    }

    /** Whether a column of dates takes MySQL's 0000-00-00, which otherwise becomes null. */
    public boolean keepsZeroDates(Session session) throws SQLException {
        return false;
    }

    public final Kind kind(Column column) {
        return of(column).kind();
    }

    /** Describes rows to the engine. A key that is not among the columns is left out. */
    public final Schema schema(String table, List<Column> columns, List<String> key) {
        List<Schema.Column> described =
                columns.stream().map(column -> of(column).portable()).toList();
        List<String> whole = Column.names(columns).containsAll(key) ? key : List.of();
        return new Schema(table, TableNames.unqualified(table), described, whole);
    }

    public static Schema.Column withNulls(Schema.Column column, boolean nullable) {
        return new Schema.Column(column.name(), column.kind(), column.size(), column.scale(), nullable, column.type());
    }

    /** Whether a source's column fills its texts with blanks, which are no part of them. */
    public static boolean isPadded(Schema.Column column) {
        return column.size() > 0 && column.type().matches("bpchar|nchar");
    }

    /** The width of a source's column of bits; 0 for any other column. */
    public static int bits(Schema.Column column) {
        return column.type().matches("bit\\(\\d{1,9}\\)")
                ? Integer.parseInt(column.type().replaceAll("\\D", ""))
                : 0;
    }

    /** The digits of the largest signed integer of so many bits. */
    public static int digits(int bits) {
        return BigInteger.TWO.pow(bits - 1).toString().length();
    }

    /** The smallest integer type that will do, given the names of those of 32 bits and of more than 64. */
    protected static String integer(Schema.Column column, String medium, String huge) {
        int bits = column.size();
        return bits > Long.SIZE
                ? huge
                : bits == 0 || bits > Integer.SIZE ? "bigint" : bits > Short.SIZE ? medium : "smallint";
    }

    protected static String decimal(
            Schema.Column column, int mostDigits, int mostScale, int usualScale, Consumer<String> narrowing) {
        if (column.size() > 0 && column.size() <= mostDigits && column.scale() <= mostScale) {
            return "decimal(" + column.size() + "," + column.scale() + ")";
        }
        narrowing.accept("values with more than " + usualScale + " digits after the point, or "
                + (mostDigits - usualScale) + " before it, are dirty");
        return "decimal(" + mostDigits + "," + usualScale + ")";
    }

    /** The digits of a second in parentheses, for a database that keeps six or seven. */
    protected static String secondDigits(Schema.Column column, int most, Consumer<String> narrowing) {
        if (column.scale() > most) {
            narrowing.accept("it keeps " + (most == MICRO_DIGITS ? "microseconds" : "seven digits of a second")
                    + ", so finer values are dirty");
        }
        return "(" + (column.scale() < 0 ? most : Math.min(most, column.scale())) + ")";
    }

    /**
     * A type of text or bytes that declares a length.
     *
     * @param type has a question mark for the length
     * @param usualKey the length of a key whose own is unknown or too large; any other such column is {@code unbounded}
     */
    public record Lengths(String type, int longest, int longestKey, int usualKey, String unbounded) {
        public String declare(int size, boolean key, Consumer<String> narrowing) {
            boolean fits = size > 0 && size <= (key ? longestKey : longest);
            if (key && !fits) {
                narrowing.accept("a key needs a length, so longer values are dirty");
            }
            return fits || key ? type.replace("?", Integer.toString(fits ? size : usualKey)) : unbounded;
        }
    }
}
