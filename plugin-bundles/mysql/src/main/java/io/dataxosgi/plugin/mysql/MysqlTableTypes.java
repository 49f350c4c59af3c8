package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** MySQL's types for other databases' columns, and the other way round. */
final class MysqlTableTypes implements TableDdl {
    /** All of a row's {@code varchar} columns share 65,535 bytes. */
    private static final int LONGEST_VARCHAR = 4000;

    private static final int LONGEST_KEY = 768;
    private static final int USUAL_KEY = 255;
    private static final int MOST_DIGITS = 65;
    private static final int MOST_SCALE = 30;

    private static final int ROW_BYTES = 65_000;
    /** InnoDB keeps columns of up to 255 bytes in the row's page, of which a row may fill half. */
    private static final int PAGE_ROW_BYTES = 8000;

    private static final int LONGEST_IN_PAGE = 255;
    /** What any column may take of either, even if its value is stored elsewhere. */
    private static final int COLUMN_BYTES = 40;

    private static final int LONGEST_CHAR = 255;

    private static final String PADDING_COLLATION = "utf8mb4_bin";

    /** Whether the job has a zone in which a date and time is one instant: one without summer time. */
    private final boolean zoned;

    /** Keeps keys apart that differ in case, accents or, if the server can, the blanks at their ends. */
    private final String keyCollation;

    MysqlTableTypes() {
        this(true, PADDING_COLLATION);
    }

    private MysqlTableTypes(boolean zoned, String keyCollation) {
        this.zoned = zoned;
        this.keyCollation = keyCollation;
    }

    /** Each server runs only its own kind of comment. */
    @Override
    public TableDdl in(Session session) throws SQLException {
        String server =
                session.texts("SELECT 0 /*!80017 + 1 */ /*M!100202 + 2 */").get(0);
        return new MysqlTableTypes(
                session.context()
                        .namedZone()
                        .filter(zone -> zone.getRules().getTransitionRules().isEmpty())
                        .isPresent(),
                server.equals("0") ? PADDING_COLLATION : server.equals("1") ? "utf8mb4_0900_bin" : "utf8mb4_nopad_bin");
    }

    static Schema.Column portable(Column column) {
        int sign = column.type().contains("unsigned") ? 1 : 0;
        int size = switch (MysqlTypes.base(column)) {
            case "tinyint" -> Byte.SIZE + sign;
            case "smallint" -> Short.SIZE + sign;
            case "year" -> Short.SIZE;
            case "mediumint" -> 24 + sign;
            case "int" -> Integer.SIZE + sign;
            case "bigint" -> Long.SIZE + sign;
            case "char", "varchar", "binary", "varbinary", "decimal" -> column.size();
            default -> 0;
        };
        // The driver tells the digits of a second only by the length of the whole text.
        int scale = switch (MysqlTypes.kind(column)) {
            case DATE_TIME, INSTANT -> fraction(column.size() - "2000-01-01 00:00:00".length());
            case TIME -> fraction(column.size() - "-838:59:59".length());
            default -> column.scale();
        };
        // These hold values that other databases' types of the same name do not.
        String type = column.type().matches("date|datetime|timestamp|time")
                ? "mysql " + column.type()
                : column.type().equals("bit") && column.size() > 1 ? "bit(" + column.size() + ")" : column.type();
        return new Schema.Column(column.name(), MysqlTypes.kind(column), size, scale, column.nullable(), type);
    }

    private static int fraction(int withPoint) {
        return withPoint == 0 ? 0 : withPoint >= 2 && withPoint <= 7 ? withPoint - 1 : -1;
    }

    @Override
    public String of(Schema.Column column, boolean key, Consumer<String> narrowing) {
        if (TableDdl.bits(column) > 0 && TableDdl.bits(column) <= Long.SIZE) {
            return column.type();
        }
        String text = TableDdl.isPadded(column) && column.size() <= LONGEST_CHAR ? "char" : "varchar";
        return switch (column.kind()) {
            case BOOLEAN -> "boolean";
            case LONG -> integer(column.size());
            case FLOAT -> "float";
            case DOUBLE -> "double";
            case DECIMAL -> decimal(column, narrowing);
            case BYTES -> sized("varbinary", "longblob", column.size(), key, narrowing);
            case DATE -> "date";
            case TIME -> "time(" + TableDdl.secondDigits(column, narrowing) + ")";
            case DATE_TIME -> "datetime(" + TableDdl.secondDigits(column, narrowing) + ")";
            case INSTANT -> instant(column, narrowing);
            case TEXT, NULL ->
                sized(text, "longtext", column.size(), key, narrowing)
                        + (key ? " COLLATE " + (text.equals("char") ? PADDING_COLLATION : keyCollation) : "");
        };
    }

    @Override
    public List<Schema.Column> fitted(List<Schema.Column> columns, List<Integer> key) {
        List<Schema.Column> fitted = new ArrayList<>(columns);
        unbound(fitted, key, Integer.MAX_VALUE, ROW_BYTES);
        unbound(fitted, key, LONGEST_IN_PAGE, PAGE_ROW_BYTES);
        return fitted;
    }

    /** Takes the lengths from the longest columns that count against a limit, until the rest keep it. */
    private static void unbound(List<Schema.Column> columns, List<Integer> key, int longest, int limit) {
        IntToLongFunction extra = i -> {
            long bytes = declaredBytes(columns.get(i), key.contains(i));
            return bytes > longest ? 0 : Math.max(0, bytes - COLUMN_BYTES);
        };
        long excess = IntStream.range(0, columns.size()).mapToLong(extra).sum()
                + (long) COLUMN_BYTES * columns.size()
                - limit;
        List<Integer> longestFirst = IntStream.range(0, columns.size())
                .filter(i -> !key.contains(i) && extra.applyAsLong(i) > 0)
                .boxed()
                .sorted(Comparator.<Integer>comparingLong(extra::applyAsLong).reversed())
                .toList();
        for (int n = 0; n < longestFirst.size() && excess > 0; n++) {
            int i = longestFirst.get(n);
            excess -= extra.applyAsLong(i);
            Schema.Column column = columns.get(i);
            columns.set(i, new Schema.Column(column.name(), column.kind(), 0, 0, column.nullable(), column.type()));
        }
    }

    private static long declaredBytes(Schema.Column column, boolean key) {
        int length = column.size() > 0 && column.size() <= (key ? LONGEST_KEY : LONGEST_VARCHAR)
                ? column.size()
                : key ? USUAL_KEY : 0;
        return switch (column.kind()) {
            case TEXT, NULL -> 4L * length;
            case BYTES -> length;
            default -> 0;
        };
    }

    private static String integer(int bits) {
        if (bits > Long.SIZE) {
            return "bigint unsigned";
        }
        return bits == 0 || bits > Integer.SIZE ? "bigint" : bits > Short.SIZE ? "int" : "smallint";
    }

    private static String decimal(Schema.Column column, Consumer<String> narrowing) {
        if (column.size() > 0 && column.size() <= MOST_DIGITS && column.scale() <= MOST_SCALE) {
            return "decimal(" + column.size() + "," + column.scale() + ")";
        }
        narrowing.accept("values with more than 30 digits after the point, or 35 before it, are dirty");
        return "decimal(" + MOST_DIGITS + "," + MOST_SCALE + ")";
    }

    private String instant(Schema.Column column, Consumer<String> narrowing) {
        String digits = "(" + TableDdl.secondDigits(column, narrowing) + ")";
        boolean own = column.type().equals("mysql timestamp");
        if (own || !zoned) {
            if (!own) {
                narrowing.accept(
                        "instants before 1970 or after 2037 are dirty; if common.column.timeZone is UTC, it is a datetime");
            }
            // A column with no default would get one that changes at every update.
            return "timestamp" + digits + (column.nullable() ? " NULL" : " DEFAULT CURRENT_TIMESTAMP" + digits);
        }
        narrowing.accept("it holds the time in the job's zone, and no offset, as a timestamp would end in 2038");
        return "datetime" + digits;
    }

    private static String sized(String bounded, String unbounded, int size, boolean key, Consumer<String> narrowing) {
        if (size > 0 && size <= (key ? LONGEST_KEY : LONGEST_VARCHAR)) {
            return bounded + "(" + size + ")";
        }
        if (key) {
            narrowing.accept("a key needs a length, so longer values are dirty");
        }
        return key ? bounded + "(" + USUAL_KEY + ")" : unbounded;
    }

    @Override
    public String options() {
        return " ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4";
    }
}
