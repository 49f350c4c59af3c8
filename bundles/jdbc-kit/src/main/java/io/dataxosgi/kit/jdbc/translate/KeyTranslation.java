package io.dataxosgi.kit.jdbc.translate;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl.Feature;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.kit.jdbc.translate.TableDesign.Index;
import io.dataxosgi.kit.jdbc.translate.TableDesign.Part;
import io.dataxosgi.kit.jdbc.translate.TableDesign.Reference;
import io.dataxosgi.kit.jdbc.translate.TableDesign.Role;
import io.dataxosgi.spi.row.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One table's keys, indexes and foreign keys in another dialect. Each comes after the rows if the target allows. */
final class KeyTranslation {
    private final Conversion conversion;
    private final SchemaDdl ddl;
    private final TableDesign table;
    private final ColumnTypes types;
    private final Function<String, Term> expressions;
    private final Violations violations;
    private final ObjectName name;
    private final List<String> inline = new ArrayList<>();
    private final List<Definition> later = new ArrayList<>();

    KeyTranslation(Conversion conversion, TableDesign table, ColumnTypes types, Function<String, Term> expressions) {
        this.conversion = conversion;
        this.ddl = conversion.ddl();
        this.table = table;
        this.types = types;
        this.expressions = expressions;
        this.violations = new Violations(ddl.syntax());
        this.name = conversion.renaming().relation(table.name);
    }

    /** Gives those that the table must be created with. */
    List<String> translate(Optional<ColumnDesign> numbered) {
        for (Index index : table.indexes) {
            try {
                add(index, numbered.isPresent());
            } catch (UntranslatableException e) {
                conversion
                        .omissions()
                        .add(
                                ("index " + index.name()).strip() + " of table " + table.name,
                                e.reason(),
                                index.isUnique());
            }
        }
        if (numbered.isPresent()
                && ddl.has(Feature.INDEX_PREFIXES)
                && table.primaryKey().indexOf(numbered.get().name) != 0) {
            // MySQL numbers only a column that starts an index.
            inline.add("KEY " + conversion.quote(allocate(Definition.INDEX, "", List.of(numbered.get().name), "seq"))
                    + " " + conversion.list(List.of(numbered.get().name)));
        }
        for (Reference key : table.foreignKeys) {
            try {
                add(key);
            } catch (UntranslatableException e) {
                conversion
                        .omissions()
                        .add(
                                "foreign key " + (key.name().isEmpty() ? key.columns() : key.name()) + " of table "
                                        + table.name,
                                e.reason(),
                                true);
            }
        }
        return inline;
    }

    List<Definition> later() {
        return later;
    }

    private String allocate(String kind, String given, List<String> columns, String ending) {
        return conversion
                .names()
                .allocate(
                        kind,
                        name,
                        given.equalsIgnoreCase("PRIMARY") ? "" : given,
                        Stream.concat(columns.stream().filter(column -> !column.isEmpty()), Stream.of(ending))
                                .collect(joining("_")));
    }

    private void add(Index index, boolean numbered) {
        if (!index.peculiarity().isEmpty()
                && !(index.peculiarity().matches("FULLTEXT|SPATIAL") && ddl.has(Feature.INDEX_PREFIXES))) {
            throw UntranslatableException.of(index.peculiarity());
        }
        if (!index.condition().isEmpty() && !ddl.has(Feature.PARTIAL_INDEXES) && index.isUnique()) {
            throw new UntranslatableException("the target has no partial indexes");
        }
        String parts = index.parts().stream().map(part -> part(index, part)).collect(joining(", ", "(", ")"));
        String plain = index.isPlain() ? conversion.list(index.columns()) : parts;
        boolean primary = index.role() == Role.PRIMARY_KEY && (index.isPlain() || ddl.has(Feature.INDEX_PREFIXES));
        if (primary && !ddl.has(Feature.LATE_PRIMARY_KEYS)) {
            // SQLite's numbered column says so itself.
            if (!numbered || ddl.has(Feature.LATE_CONSTRAINTS)) {
                inline.add("PRIMARY KEY " + plain);
            }
            return;
        }
        String where = index.condition().isEmpty() || !ddl.has(Feature.PARTIAL_INDEXES)
                ? ""
                : " WHERE "
                        + new TermBuilder(ddl, conversion.source().site().family(), any -> false)
                                .as(expressions.apply(index.condition()), Kind.BOOLEAN)
                                .sql();
        boolean constraint =
                (primary || index.role() == Role.UNIQUE_KEY) && index.isPlain() && ddl.has(Feature.LATE_CONSTRAINTS);
        String own = allocate(
                Definition.INDEX,
                index.name(),
                primary ? List.of() : index.columns(),
                primary ? "pkey" : index.isUnique() ? "key" : "idx");
        String sql = constraint
                ? "ALTER TABLE " + conversion.sql(name) + " ADD CONSTRAINT " + conversion.quote(own)
                        + (primary ? " PRIMARY KEY " : " UNIQUE ") + plain
                : "CREATE "
                        + (index.isUnique()
                                ? "UNIQUE "
                                : index.peculiarity().isEmpty() ? "" : index.peculiarity() + " ")
                        + "INDEX " + conversion.quote(own) + " ON " + conversion.sql(name) + " " + parts + where;
        later.add(new Definition(
                        constraint ? Definition.CONSTRAINT : Definition.INDEX, name.sibling(own), Stage.INDEXES, sql)
                .brokenBy(violations.duplicates(name, index)));
    }

    private String part(Index index, Part part) {
        String order = part.descending() ? " DESC" : "";
        if (part.column().isEmpty()) {
            if (!ddl.has(Feature.EXPRESSION_INDEXES)) {
                throw new UntranslatableException("the target has no such indexes of expressions");
            }
            return "(" + expressions.apply(part.expression()).sql() + ")" + order;
        }
        String column = conversion.quote(part.column());
        String type = types.of(table.column(part.column()).orElseThrow()).sql();
        if (part.prefix() > 0) {
            boolean whole = !index.isUnique() && type.matches("(?i).*char\\(\\d{1,3}\\)");
            return (ddl.has(Feature.INDEX_PREFIXES)
                            ? column + "(" + part.prefix() + ")"
                            : whole ? column : "substr(" + column + ", 1, " + part.prefix() + ")")
                    + order;
        }
        boolean ownIndex = !index.peculiarity().isEmpty()
                || conversion.source().site().family()
                        == conversion.renaming().target().family();
        OptionalInt length = ownIndex
                ? OptionalInt.empty()
                : ddl.indexedLength(type, index.isUnique() ? 0 : index.parts().size());
        if (length.isPresent() && (length.getAsInt() == 0 || index.isUnique())) {
            throw new UntranslatableException("the target cannot index a column of " + type);
        }
        return column + (length.isPresent() ? "(" + length.getAsInt() + ")" : "") + order;
    }

    private void add(Reference key) {
        TableDesign parent = types.parentOf(key)
                .orElseThrow(() -> new UntranslatableException("table " + key.parent() + " is not carried"));
        List<String> theirs = Designs.parentColumns(key, parent);
        if (theirs.size() != key.columns().size() || !parent.hasKey(theirs)) {
            throw new UntranslatableException("the columns that it refers to are no key of " + parent.name);
        }
        ObjectName target = conversion.renaming().relation(parent.name);
        String clauses = key.clauses().stream()
                .filter(clause -> keeps(key, clause))
                .map(clause -> " " + clause)
                .collect(joining());
        String own = allocate(Definition.FOREIGN_KEY, key.name(), key.columns(), "fkey");
        // MySQL wants the columns in the order of the parent's key.
        List<Integer> order = parent.indexes.stream()
                .filter(index -> index.isUnique()
                        && index.isPlain()
                        && Set.copyOf(index.columns()).equals(Set.copyOf(theirs)))
                .findFirst()
                .orElseThrow()
                .columns()
                .stream()
                .map(theirs::indexOf)
                .toList();
        String sql = "CONSTRAINT " + conversion.quote(own) + " FOREIGN KEY "
                + conversion.list(order.stream().map(key.columns()::get).toList()) + " REFERENCES "
                + conversion.sql(target) + " "
                + conversion.list(order.stream().map(theirs::get).toList()) + clauses;
        if (!ddl.has(Feature.LATE_CONSTRAINTS)) {
            inline.add(sql);
        }
        List<String> statements = ddl.has(Feature.LATE_CONSTRAINTS)
                ? ddl.addingForeignKey("ALTER TABLE " + conversion.sql(name) + " ADD " + sql)
                : List.of();
        later.add(new Definition(Definition.FOREIGN_KEY, name.sibling(own), Stage.FOREIGN_KEYS, statements)
                .needing(List.of(Definition.idOf(Definition.TABLE, target)))
                .brokenBy(
                        key.clauses().contains("NOT VALID")
                                ? ""
                                : violations.orphans(name, table.primaryKey(), key.columns(), target, theirs)));
    }

    private boolean keeps(Reference key, String clause) {
        if (clause.contains("(")
                || (clause.endsWith("SET DEFAULT") && !ddl.has(Feature.SET_DEFAULT))
                || (clause.equals("MATCH FULL")
                        && key.columns().size() > 1
                        && conversion.source().site().family() == SqlFamily.STANDARD)) {
            throw UntranslatableException.of(clause);
        }
        if (clause.endsWith("SET NULL")
                && ddl.has(Feature.LIKE_TYPED_KEYS)
                && key.columns().stream()
                        .anyMatch(column -> table.column(column).orElseThrow().required)) {
            throw new UntranslatableException("it would set a required column to null");
        }
        boolean timing = clause.matches("DEFERRABLE|INITIALLY DEFERRED");
        if (timing && !ddl.has(Feature.DEFERRED_KEYS)) {
            conversion
                    .omissions()
                    .remark("the foreign key " + key.columns() + " of " + table.name + " cannot be deferred");
        }
        return clause.startsWith("ON ") || (timing && ddl.has(Feature.DEFERRED_KEYS));
    }
}
