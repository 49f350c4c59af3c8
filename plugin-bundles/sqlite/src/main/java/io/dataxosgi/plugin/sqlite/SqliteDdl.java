package io.dataxosgi.plugin.sqlite;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.kit.jdbc.schema.Stage;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** How SQLite spells the tables of another dialect. */
final class SqliteDdl extends SchemaDdl {
    private static final String UUID =
            "lower(hex(randomblob(4)) || '-' || hex(randomblob(2)) || '-4' || substr(hex(randomblob(2)), 2)"
                    + " || '-8' || substr(hex(randomblob(2)), 2) || '-' || hex(randomblob(6)))";

    SqliteDdl(Session session) {
        super(
                session.syntax(),
                new SqliteTypes(),
                EnumSet.of(
                        Feature.CHECKS,
                        Feature.DEFAULT_EXPRESSIONS,
                        Feature.VIRTUAL_COLUMNS,
                        Feature.DEFERRED_KEYS,
                        Feature.SET_DEFAULT,
                        Feature.PARTIAL_INDEXES,
                        Feature.EXPRESSION_INDEXES));
    }

    @Override
    public boolean sharesNames(String kind) {
        return kind.equals(Definition.INDEX);
    }

    /** As in the source, the number of a deleted row is not given again. */
    @Override
    public Optional<String> identity(String type, boolean wholeKey) {
        return Optional.of("PRIMARY KEY AUTOINCREMENT").filter(any -> wholeKey && type.equalsIgnoreCase("INTEGER"));
    }

    @Override
    public List<String> advance(ObjectName table, String column, BigInteger next) {
        String own = " WHERE name = " + literal(table.name());
        return List.of(
                "INSERT INTO sqlite_sequence SELECT " + literal(table.name())
                        + ", 0 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence" + own + ")",
                "UPDATE sqlite_sequence SET seq = max(seq, " + next.subtract(BigInteger.ONE) + ")" + own);
    }

    @Override
    public List<Definition> onUpdate(ObjectName table, String column, List<String> all, String value, String name) {
        String own = syntax.quote(column);
        UnaryOperator<String> row =
                which -> all.stream().map(each -> which + syntax.quote(each)).collect(joining(", ", "(", ")"));
        return List.of(new Definition(
                Definition.TRIGGER,
                table.sibling(name),
                Stage.OTHERS,
                "CREATE TRIGGER " + syntax.quote(name) + " AFTER UPDATE ON " + table.sql(syntax) + " WHEN NEW." + own
                        + " IS OLD." + own + " AND " + row.apply("NEW.") + " IS NOT " + row.apply("OLD.")
                        + " BEGIN UPDATE "
                        + table.sql(syntax) + " SET " + own + " = " + value + " WHERE rowid = NEW.rowid; END"));
    }

    /** It has no comments, but keeps a table's text. */
    @Override
    public String inlineComment(String text) {
        return " /* " + text.replace("*/", "* /") + " */";
    }

    /** Without its members and their commas, nothing may be left. */
    @Override
    public Optional<String> subset(String column, List<String> literals) {
        String rest = "',' || replace(" + column + ", ',', ',,') || ','";
        for (String member : literals) {
            rest = "replace(" + rest + ", ',' || " + member + " || ',', '')";
        }
        return Optional.of(column + " = '' OR " + rest + " = ''");
    }

    @Override
    public Optional<String> call(String function, List<String> arguments) {
        String first = arguments.isEmpty() ? "" : arguments.get(0);
        return switch (function) {
            case "like" ->
                Optional.of("(" + first + " GLOB "
                        + arguments
                                .get(1)
                                .replaceAll("[*?\\[]", "[$0]")
                                .replace('%', '*')
                                .replace('_', '?') + ")");
            case "text" -> Optional.of("CAST(" + first + " AS TEXT)");
            case "as stored" -> Optional.of("round(" + first + ", " + arguments.get(1) + ")");
            case "octet_length" -> Optional.of("length(CAST(" + first + " AS BLOB))");
            case "instant" -> Optional.of("(CURRENT_TIMESTAMP || '+00:00')");
            case "utc" -> Optional.of("CURRENT_TIMESTAMP");
            case "uuid" -> Optional.of(UUID);
            case "json_valid" -> Optional.of("(" + first + " IS NULL OR json_valid(" + first + "))");
            default -> super.call(function, arguments);
        };
    }

    @Override
    public boolean checksNewForeignKeys() {
        return false;
    }
}
