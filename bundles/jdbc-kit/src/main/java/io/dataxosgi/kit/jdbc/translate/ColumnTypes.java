package io.dataxosgi.kit.jdbc.translate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the target's type for each column. Those of a foreign key must suit their parents'. */
final class ColumnTypes {
    private static final Pattern LIMITS =
            Pattern.compile("(?i)[a-z ]*(char|decimal|numeric)[a-z ]*\\(\\s*(\\d{1,6})\\s*(?:,\\s*(\\d{1,3})\\s*)?\\)");
    private static final int LONGEST_CHAIN = 100;

    private final Conversion conversion;
    private final SchemaDdl ddl;
    private final Designs designs;
    private final List<TableDesign> tables = new ArrayList<>();
    private final Map<ColumnDesign, Schema.Column> portable = new HashMap<>();
    private final Map<ColumnDesign, ColumnDesign> parents = new HashMap<>();
    private final Map<ColumnDesign, Chosen> chosen = new HashMap<>();

    /**
     * A column's type in the target.
     *
     * @param sql empty for an enum that needs a type of its own
     * @param given whether it is the user's
     */
    record Chosen(String sql, Kind kind, boolean given) {}

    ColumnTypes(Conversion conversion, Designs designs) {
        this.conversion = conversion;
        this.ddl = conversion.ddl();
        this.designs = designs;
    }

    /** Takes a table's columns as the reader describes them. */
    void add(TableDesign table, List<Schema.Column> read) {
        tables.add(table);
        Map<String, Schema.Column> byName = read.stream().collect(toMap(Schema.Column::name, column -> column));
        for (ColumnDesign column : table.columns) {
            Schema.Column found = byName.get(column.name);
            if (found == null || read.size() != table.columns.size()) {
                throw new JobException("the rows of " + table.name
                        + " have other columns than the table; a migration's transformers must"
                        + " keep the columns and their names, so move that table with a job of its own");
            }
            portable.put(column, asDeclared(table, column, found));
        }
    }

    /** The driver does not tell what a declaration only suggests. */
    private Schema.Column asDeclared(TableDesign table, ColumnDesign column, Schema.Column read) {
        SqlFamily family = conversion.source().site().family();
        String validJson = "json_valid(`" + column.name.replace("`", "``") + "`)";
        if (family == SqlFamily.MYSQL
                && table.checks.removeIf(
                        check -> check.condition().equals(validJson) && column.type.equals("longtext"))) {
            column.type = "json";
            return new Schema.Column(column.name, Kind.TEXT, 0, -1, true, "json");
        }
        if (family == SqlFamily.MYSQL
                && column.type.equals("tinyint(1)")
                && !column.numbered
                && conversion.renaming().target().family() != family) {
            return new Schema.Column(column.name, Kind.BOOLEAN);
        }
        Matcher limits = LIMITS.matcher(column.type);
        if (family == SqlFamily.SQLITE && limits.matches()) {
            int scale = limits.group(3) == null ? 0 : Integer.parseInt(limits.group(3));
            return new Schema.Column(column.name, read.kind(), Integer.parseInt(limits.group(2)), scale, true, "");
        }
        // No identity is wider than 64 bits with their sign.
        boolean narrowed = column.numbered && (read.kind() != Kind.LONG || read.size() > Long.SIZE);
        String type = column.type.matches("(?i)uuid|json") ? column.type.toLowerCase(Locale.ROOT) : read.type();
        return narrowed
                ? new Schema.Column(column.name, Kind.LONG, Long.SIZE, -1, true, "")
                : new Schema.Column(
                        column.name,
                        read.kind(),
                        read.size(),
                        read.scale(),
                        true,
                        family == SqlFamily.SQLITE && !type.startsWith("sqlite") ? "" : type);
    }

    /** For once all tables are added. */
    void settle() {
        for (TableDesign table : tables) {
            for (TableDesign.Reference key : table.foreignKeys) {
                parentOf(key).ifPresent(parent -> link(table, key, parent));
            }
        }
        tables.forEach(this::choose);
        parents.keySet().forEach(this::suitParent);
    }

    /** Empty unless that table is carried. */
    Optional<TableDesign> parentOf(TableDesign.Reference key) {
        return designs.parentOf(key).filter(parent -> parent.columns.stream().anyMatch(portable::containsKey));
    }

    private void link(TableDesign table, TableDesign.Reference key, TableDesign parent) {
        List<String> theirs = Designs.parentColumns(key, parent);
        for (int index = 0; index < Math.min(theirs.size(), key.columns().size()); index++) {
            Optional<ColumnDesign> own = table.column(key.columns().get(index));
            parent.column(theirs.get(index))
                    .ifPresent(referred -> own.ifPresent(column -> parents.putIfAbsent(column, referred)));
        }
    }

    private void choose(TableDesign table) {
        Set<String> keyed = new HashSet<>();
        table.indexes.stream()
                .filter(index -> index.isUnique() && index.isPlain())
                .forEach(index -> keyed.addAll(index.columns()));
        table.foreignKeys.forEach(key -> keyed.addAll(key.columns()));
        List<Integer> key = IntStream.range(0, table.columns.size())
                .filter(at -> keyed.contains(table.columns.get(at).name))
                .boxed()
                .toList();
        List<Schema.Column> fitted =
                ddl.types().fitted(table.columns.stream().map(portable::get).toList(), key);
        for (int index = 0; index < fitted.size(); index++) {
            ColumnDesign column = table.columns.get(index);
            Optional<String> given = conversion.overrides().of(table.name, column);
            Schema.Column known = fitted.get(index);
            chosen.put(
                    column,
                    given.isPresent()
                            ? new Chosen(given.get(), kindOf(given.get(), known.kind()), true)
                            : new Chosen(declare(table, column, known, key.contains(index)), known.kind(), false));
        }
    }

    /** As far as the constants of defaults and checks depend on it. */
    private static Kind kindOf(String type, Kind otherwise) {
        String word = type.toLowerCase(Locale.ROOT);
        if (word.startsWith("bool")) {
            return Kind.BOOLEAN;
        }
        if (word.matches("(\\w*int(eger|\\d)?|numeric|decimal)\\b.*")) {
            return word.contains("int") ? Kind.LONG : Kind.DECIMAL;
        }
        return word.matches(".*(char|text).*") ? Kind.TEXT : otherwise;
    }

    private String declare(TableDesign table, ColumnDesign column, Schema.Column known, boolean key) {
        if (conversion.source().site().family()
                == conversion.renaming().target().family()) {
            Optional<String> own = ddl.typeOfFamily(column.type, column.collation);
            if (own.isPresent()) {
                return own.get();
            }
        }
        if (isEnum(column) && ddl.has(SchemaDdl.Feature.ENUM_TYPES)) {
            return "";
        }
        if (isEnum(column)
                && ddl.has(SchemaDdl.Feature.INLINE_ENUMS)
                && column.members.stream().noneMatch(member -> member.endsWith(" "))) {
            return column.members.stream().map(ddl::literal).collect(joining(", ", "enum(", ")"));
        }
        List<String> losses = new ArrayList<>();
        String type = ddl.type(
                column.members.isEmpty() ? known : new Schema.Column(column.name, Kind.TEXT), key, losses::add);
        if (column.type.matches("(?i)geom.*|point|linestring|polygon|multi.*|.*\\[]|tsvector|hstore|.*range")
                && conversion.source().site().family() != SqlFamily.SQLITE) {
            losses.add("it holds values of " + column.type + " in the source's notation");
        }
        losses.forEach(loss -> conversion.omissions().retyped(table.name + "." + column.name, type + ", " + loss));
        return type;
    }

    static boolean isEnum(ColumnDesign column) {
        return !column.members.isEmpty() && !column.isSet();
    }

    /** All values of the child are among the parent's, so its type holds them. */
    private void suitParent(ColumnDesign column) {
        ColumnDesign root = rootOf(column);
        Chosen own = of(column);
        Chosen theirs = of(root);
        boolean differs = own.kind != theirs.kind
                || own.sql.isEmpty() != theirs.sql.isEmpty()
                || (Term.isNumber(own.kind) && !own.sql.matches("(?i)\\w*int\\w*"))
                || (ddl.has(SchemaDdl.Feature.LIKE_TYPED_KEYS)
                        && (own.kind != Kind.TEXT
                                || !own.sql.startsWith("varchar")
                                || !theirs.sql.startsWith("varchar")));
        if (!own.given
                && (differs || theirs.given)
                && conversion.source().site().family()
                        != conversion.renaming().target().family()) {
            chosen.put(column, new Chosen(theirs.sql, theirs.kind, false));
        }
    }

    /** The column that a chain of foreign keys leads to. */
    ColumnDesign rootOf(ColumnDesign column) {
        return Stream.iterate(column, Objects::nonNull, parents::get)
                .limit(LONGEST_CHAIN)
                .reduce(column, (before, last) -> last);
    }

    TableDesign tableOf(ColumnDesign column) {
        return tables.stream()
                .filter(table -> table.columns.contains(column))
                .findFirst()
                .orElseThrow();
    }

    Chosen of(ColumnDesign column) {
        return requireNonNull(chosen.get(column));
    }
}
