package io.dataxosgi.kit.jdbc.schema;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.row.Schema;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;

/** How one server spells the tables of another dialect. Every string is SQL, by default the standard's. */
public abstract class SchemaDdl {
    /** What not every database has. */
    public enum Feature {
        /** A type of its own for each enum. */
        ENUM_TYPES,
        INLINE_ENUMS,
        SEQUENCES,
        CHECKS,
        DEFAULT_EXPRESSIONS,
        VIRTUAL_COLUMNS,
        /** A table gets its primary key after its rows, as they are not stored in its order. */
        LATE_PRIMARY_KEYS,
        /** A table can gain constraints. */
        LATE_CONSTRAINTS,
        DEFERRED_KEYS,
        SET_DEFAULT,
        /** A foreign key needs the very types of its parent's columns. */
        LIKE_TYPED_KEYS,
        PARTIAL_INDEXES,
        EXPRESSION_INDEXES,
        INDEX_PREFIXES,
        COMMENT_STATEMENTS,
        /** Several columns of a table can be numbered, and need be in no key. */
        FREE_IDENTITIES
    }

    /** Asks a server what it has. */
    public interface Factory {
        SchemaDdl of(Session session) throws SQLException;
    }

    protected final Syntax syntax;
    protected final TypeMappings types;
    private final Set<Feature> features;

    /** Takes the types that the server {@linkplain TypeMappings#forDeclaring declares}. */
    protected SchemaDdl(Syntax syntax, TypeMappings types, Set<Feature> features) {
        this.syntax = syntax;
        this.types = types;
        this.features = features;
    }

    public final Syntax syntax() {
        return syntax;
    }

    public final TypeMappings types() {
        return types;
    }

    public final boolean has(Feature feature) {
        return features.contains(feature);
    }

    /** Whether it keeps a name whole. */
    public boolean keeps(String name) {
        return true;
    }

    /** Whether the name of an index or a constraint must be unique in the schema, and not only in its table. */
    public abstract boolean sharesNames(String kind);

    public String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** As {@link TypeMappings#declare}, for a table of an application. */
    public String type(Schema.Column column, boolean key, Consumer<String> narrowing) {
        return types.declare(column, key, narrowing);
    }

    /** The type that a server of its own family has declared, if it has that too. The collation may be empty. */
    public Optional<String> typeOfFamily(String declared, String collation) {
        return Optional.empty();
    }

    /** What follows the type of a numbered column. Empty if it cannot number it. */
    public abstract Optional<String> identity(String type, boolean wholeKey);

    /** Moves the next number of such a column to at least some value, and past its rows. */
    public abstract List<String> advance(ObjectName table, String column, BigInteger next);

    /** Whether a check may test a column that is numbered, or that a foreign key changes. */
    public boolean checksAutomaticValues() {
        return true;
    }

    /** Whether its changes of a row can set a column to the present time by a clause, and need no trigger. */
    public boolean hasOnUpdate() {
        return false;
    }

    /** Otherwise, a trigger of some name that does that with a value, if the update changes other columns and not this. */
    public List<Definition> onUpdate(ObjectName table, String column, List<String> all, String value, String name) {
        return List.of();
    }

    /** A default in the form that a column of some type takes. */
    public String defaultOf(String type, String value, boolean constant) {
        return constant ? value : "(" + value + ")";
    }

    /** The condition that a text lists only some members, with commas between them. */
    public Optional<String> subset(String column, List<String> literals) {
        return Optional.empty();
    }

    /** How many characters of a column of some type an index can hold, if not all; 0 if it cannot hold it. */
    public OptionalInt indexedLength(String type, int columns) {
        return OptionalInt.empty();
    }

    /** What follows a column or a table that has a comment, if there is no statement for that. */
    public String inlineComment(String text) {
        return "";
    }

    /** What follows the columns of a table. The collation is that of a source of its own family, or empty. */
    public String tableOptions(String collation) {
        return "";
    }

    /**
     * A call, by the name that the translation of expressions gives it. Empty if there is none that gives the same.
     * {@code concat} is null if any argument is, {@code /} never cuts, and {@code like} heeds case. {@code wide} makes a bigint of an integer.
     * {@code as stored} rounds to a scale, where a column's type does not do that.
     */
    public Optional<String> call(String function, List<String> arguments) {
        String list = String.join(", ", arguments);
        return Optional.ofNullable(
                switch (function) {
                    case "lower",
                            "upper",
                            "trim",
                            "ltrim",
                            "rtrim",
                            "abs",
                            "coalesce",
                            "nullif",
                            "replace",
                            "substr",
                            "length",
                            "round" -> function + "(" + list + ")";
                    case "wide", "as stored" -> arguments.get(0);
                    case "concat" -> "(" + String.join(" || ", arguments) + ")";
                    case "div" -> "(" + String.join(" / ", arguments) + ")";
                    case "/" -> "(" + String.join(" * 1.0 / ", arguments) + ")";
                    case "like" -> "(" + String.join(" LIKE ", arguments) + ")";
                    case "now", "instant" -> "CURRENT_TIMESTAMP";
                    case "today" -> "CURRENT_DATE";
                    case "time" -> "CURRENT_TIME";
                    default -> null;
                });
    }

    /** The statements that add a foreign key, given that which checks the rows. */
    public List<String> addingForeignKey(String statement) {
        return List.of(statement);
    }

    /** Whether those fail if a row breaks the key. If not, a query looks for such rows first. */
    public boolean checksNewForeignKeys() {
        return true;
    }

    public String statistics(ObjectName table) {
        return "ANALYZE " + table.sql(syntax);
    }

    /** Whether a statement has failed because its object exists. That matters only if DDL commits by itself. */
    public boolean isDuplicate(SQLException error) {
        return false;
    }
}
