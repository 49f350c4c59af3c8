package io.dataxosgi.plugin.mysql;

import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.row.Schema;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How MySQL or MariaDB spells the tables of another dialect. Their texts are compared exactly, as they were in the source. */
final class MysqlDdl extends SchemaDdl {
    /** With the checks, the server would copy the table to add a foreign key. */
    static final String UNCHECKED = "SET foreign_key_checks = 0";

    private static final String INSTANT = "NOW()";
    private static final int LONGEST_NAME = 64;
    private static final int LONGEST_INDEX = 768;
    private static final int USUAL_PREFIX = 191;
    private static final Set<Integer> DUPLICATES = Set.of(1005, 1022, 1050, 1061, 1304, 1359, 1826);
    private static final Pattern TEXT = Pattern.compile("(?i)(?:var)?(?:char|binary)\\((\\d+)\\).*");
    private static final Pattern MOMENT = Pattern.compile("(?i)(?:datetime|timestamp)(\\(\\d\\))?.*");

    private final boolean mariadb;
    private final boolean escapes;
    private final Set<String> collations;
    private final String exact;
    private final int offset;

    private MysqlDdl(Session session, TypeMappings types, Set<Feature> features) throws SQLException {
        super(session.syntax(), types, features);
        offset = session.context()
                .namedZone()
                .orElse(ZoneOffset.UTC)
                .getRules()
                .getOffset(Instant.now())
                .getTotalSeconds();
        mariadb = features.contains(Feature.SEQUENCES);
        escapes = !SessionSettings.of(session).modes().contains("NO_BACKSLASH_ESCAPES");
        collations = Set.copyOf(session.texts("SELECT collation_name FROM information_schema.collations"));
        exact = Stream.of("utf8mb4_0900_bin", "utf8mb4_nopad_bin")
                .filter(name -> collations.contains(name) && name.contains("nopad") == mariadb)
                .findFirst()
                .orElse("utf8mb4_bin");
    }

    /** Each server runs only its own kind of comment. */
    static SchemaDdl of(Session session) throws SQLException {
        long server = session.number("SELECT 0 /*!80016 + 1 */ /*M!100300 + 2 */");
        Set<Feature> features = EnumSet.of(
                Feature.INLINE_ENUMS,
                Feature.VIRTUAL_COLUMNS,
                Feature.LATE_CONSTRAINTS,
                Feature.LIKE_TYPED_KEYS,
                Feature.INDEX_PREFIXES);
        features.addAll(server > 0 ? Set.of(Feature.CHECKS, Feature.DEFAULT_EXPRESSIONS) : Set.of());
        features.addAll(server > 1 ? Set.of(Feature.SEQUENCES) : Set.of());
        return new MysqlDdl(session, new MysqlTypes().forDeclaring(session), features);
    }

    @Override
    public boolean keeps(String name) {
        return name.length() <= LONGEST_NAME;
    }

    @Override
    public boolean sharesNames(String kind) {
        return kind.equals(Definition.FOREIGN_KEY) || (kind.equals("check") && !mariadb);
    }

    @Override
    public String literal(String text) {
        return super.literal(escapes ? text.replace("\\", "\\\\") : text);
    }

    /** The table says how texts compare, and the column's own clauses say whether it takes null. */
    @Override
    public String type(Schema.Column column, boolean key, Consumer<String> narrowing) {
        return switch (column.type()) {
            case "uuid" -> "char(36)";
            case "json", "jsonb" -> key ? super.type(column, true, narrowing) : "json";
            default -> super.type(column, key, narrowing).replaceFirst(" (NULL|DEFAULT|COLLATE).*", "");
        };
    }

    @Override
    public Optional<String> typeOfFamily(String declared, String collation) {
        return Optional.of(declared
                        + (collation.isEmpty() || declared.equals("json") ? "" : " COLLATE " + known(collation)))
                .filter(any -> !declared.matches("uuid|inet[46]"));
    }

    private String known(String collation) {
        return collations.contains(collation)
                ? collation
                : collation.endsWith("_ci") ? "utf8mb4_unicode_520_ci" : exact;
    }

    @Override
    public Optional<String> identity(String type, boolean wholeKey) {
        return Optional.of("AUTO_INCREMENT").filter(any -> type.matches("(?i)\\w*int.*"));
    }

    /** The server goes past the rows by itself. */
    @Override
    public List<String> advance(ObjectName table, String column, BigInteger next) {
        return List.of("ALTER TABLE " + table.sql(syntax) + " AUTO_INCREMENT = " + next);
    }

    @Override
    public boolean checksAutomaticValues() {
        return false;
    }

    @Override
    public boolean hasOnUpdate() {
        return true;
    }

    @Override
    public String defaultOf(String type, String value, boolean constant) {
        Matcher moment = MOMENT.matcher(type);
        if (value.equals(INSTANT) && type.startsWith("datetime")) {
            // The column's other values are in the job's zone, whatever the application's is.
            return "(UTC_TIMESTAMP" + type.replaceFirst("datetime$", "()").replace("datetime", "")
                    + (offset == 0 ? "" : " + INTERVAL " + offset + " SECOND") + ")";
        }
        if ((value.equals(INSTANT) || value.equals("CURRENT_TIMESTAMP")) && moment.matches()) {
            return "CURRENT_TIMESTAMP" + requireNonNullElse(moment.group(1), "");
        }
        return super.defaultOf(type, value, constant && !type.matches("(?i)\\w*(text|blob|json)\\b.*"));
    }

    @Override
    public OptionalInt indexedLength(String type, int columns) {
        Matcher text = TEXT.matcher(type);
        if (type.equals("json")) {
            return OptionalInt.of(0);
        }
        boolean tooLong = text.matches()
                ? (long) Integer.parseInt(text.group(1)) * Math.max(1, columns) > LONGEST_INDEX
                : type.matches("(?i)\\w*(text|blob)\\b.*");
        return tooLong
                ? OptionalInt.of(Math.min(USUAL_PREFIX, LONGEST_INDEX / Math.max(1, columns + 1)))
                : OptionalInt.empty();
    }

    @Override
    public String inlineComment(String text) {
        return " COMMENT "
                + literal(text.substring(
                        0, text.offsetByCodePoints(0, Math.min(1024, text.codePointCount(0, text.length())))));
    }

    @Override
    public String tableOptions(String collation) {
        return " ENGINE = InnoDB DEFAULT COLLATE " + (collation.isEmpty() ? exact : known(collation));
    }

    @Override
    public Optional<String> call(String function, List<String> arguments) {
        String list = String.join(", ", arguments);
        return Optional.ofNullable(
                        switch (function) {
                            case "length" -> "char_length(" + list + ")";
                            case "concat", "octet_length", "json_valid", "uuid" -> function + "(" + list + ")";
                            case "text" -> "concat(" + list + ")";
                            case "div" -> "(" + String.join(" DIV ", arguments) + ")";
                            case "instant" -> INSTANT;
                            case "utc" -> "UTC_TIMESTAMP()";
                            case "utc as text" -> "concat(UTC_TIMESTAMP())";
                            case "nextval" -> "nextval(" + list + ")";
                            default -> null;
                        })
                .or(() -> super.call(function, arguments));
    }

    @Override
    public List<String> addingForeignKey(String statement) {
        return List.of(UNCHECKED, statement);
    }

    @Override
    public boolean checksNewForeignKeys() {
        return false;
    }

    @Override
    public String statistics(ObjectName table) {
        return "ANALYZE TABLE " + table.sql(syntax);
    }

    @Override
    public boolean isDuplicate(SQLException error) {
        return DUPLICATES.contains(error.getErrorCode())
                && (error.getErrorCode() != 1005
                        || String.valueOf(error.getMessage()).contains("errno: 121"));
    }
}
