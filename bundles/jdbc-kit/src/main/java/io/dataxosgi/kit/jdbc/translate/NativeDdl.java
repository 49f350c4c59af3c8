package io.dataxosgi.kit.jdbc.translate;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.kit.jdbc.sql.SqlTokens;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The source's own DDL, for a server of its kind, with the user's names and types. */
final class NativeDdl {
    private final Conversion conversion;
    private final Designs designs;
    private final NameRewriter rewriter;
    private final Violations violations;
    private final Map<String, Definition> carried = new LinkedHashMap<>();
    private final Map<String, Definition> originals;

    NativeDdl(Conversion conversion, Designs designs) {
        this.conversion = conversion;
        this.designs = designs;
        this.rewriter = new NameRewriter(conversion);
        this.violations = new Violations(conversion.ddl().syntax());
        this.originals = conversion.source().byId();
    }

    List<Definition> definitions() {
        originals.values().stream()
                .filter(Definition::isRelation)
                .forEach(object ->
                        conversion.names().reserve(conversion.renaming().relation(object.name())));
        List<Definition> all = new ArrayList<>(schemasOfMovedTables());
        Set<String> dropped = new HashSet<>();
        for (Definition object : originals.values()) {
            Optional<List<String>> statements = rewriter.rewrite(object);
            Optional<String> missing =
                    object.needs().stream().filter(dropped::contains).findFirst();
            if (!object.obstacle().isEmpty() || dropped.contains(object.owner())) {
                dropped.add(object.id());
            } else if (statements.isEmpty() || missing.isPresent()) {
                dropped.add(object.id());
                String reason = missing.map(id -> "it needs " + id)
                        .orElse("it has a renamed table's name where that may be a column's");
                conversion.omissions().add(object.id(), reason, object.guardsData());
            } else {
                carried.put(object.id(), moved(object, statements.get()));
            }
        }
        all.addAll(carried.values());
        if (conversion.source().site().family() == SqlFamily.SQLITE) {
            carried.forEach((id, table) -> all.addAll(designs.has(id) ? nextNumber(designs.of(id), table) : List.of()));
        }
        return all;
    }

    /** SQLite keeps it apart from the table's statement. */
    private List<Definition> nextNumber(TableDesign design, Definition table) {
        return design.nextNumber.equals(BigInteger.ONE)
                ? List.of()
                : List.of(new Definition(
                                Definition.SETTING,
                                table.name().sibling("next number"),
                                Stage.OTHERS,
                                conversion.ddl().advance(table.name(), "", design.nextNumber))
                        .partOf(table.id()));
    }

    private List<Definition> schemasOfMovedTables() {
        return originals.values().stream()
                .filter(object -> object.isRelation()
                        && !conversion
                                .renaming()
                                .relation(object.name())
                                .schema()
                                .equals(conversion
                                        .renaming()
                                        .schema(object.name().schema())))
                .map(object -> ForeignDdl.schema(
                        conversion,
                        conversion.renaming().relation(object.name()).schema()))
                .toList();
    }

    private Definition moved(Definition object, List<String> rewritten) {
        Renaming renaming = conversion.renaming();
        ObjectName name = object.is(Definition.SCHEMA)
                ? new ObjectName("", renaming.schema(object.name().name()))
                : object.isRelation()
                        ? renaming.relation(object.name())
                        : object.name().schema().isEmpty()
                                ? object.name()
                                : new ObjectName(
                                        renaming.schema(object.name().schema()),
                                        object.name().name().contains("(")
                                                ? rewriter.rewrite(object.name().name())
                                                : object.name().name());
        List<String> statements = new ArrayList<>(rewritten);
        Definition owner = carried.get(object.owner());
        if (object.is(Definition.TABLE)) {
            statements.replaceAll(sql -> withTypes(designs.of(object.id()), sql));
        } else if (owner != null && Designs.isPart(object) && !statements.isEmpty() && isContested(object)) {
            String old = name.name();
            name = name.sibling(conversion.names().allocate(object.kind(), owner.name(), old, ""));
            rename(statements, old, name.name());
        }
        for (String id : object.prerequisites()) {
            Definition needed = carried.get(id);
            if (needed != null && Designs.isPart(needed)) {
                rename(
                        statements,
                        requireNonNull(originals.get(id)).name().name(),
                        needed.name().name());
            }
        }
        return object.as(name, object.stage(), statements)
                .partOf(owner == null ? "" : owner.id())
                .needing(object.needs().stream()
                        .filter(carried::containsKey)
                        .map(id -> requireNonNull(carried.get(id)).id())
                        .toList())
                .brokenBy(designs.has(object.owner()) ? violationsOf(object, designs.of(object.owner())) : "");
    }

    /** A name that suited the source can only meet that of another table's index. */
    private boolean isContested(Definition part) {
        return conversion.ddl().sharesNames(part.kind()) && !part.description().matches("(?s).* CHECK \\(.*");
    }

    private void rename(List<String> statements, String old, String name) {
        if (!old.equals(name)) {
            statements.replaceAll(sql -> NameRewriter.renameOnce(tokens(sql), old, conversion.quote(name)));
        }
    }

    private SqlTokens tokens(String sql) {
        return new SqlTokens(sql, conversion.source().site().family());
    }

    private String violationsOf(Definition part, TableDesign table) {
        String name = part.name().name();
        ObjectName child = conversion.renaming().relation(table.name);
        if (!part.is(Definition.FOREIGN_KEY)) {
            return table.indexes.stream()
                    .filter(index -> Designs.isPart(part) && index.name().equals(name))
                    .map(index -> violations.duplicates(child, index))
                    .findFirst()
                    .orElse("");
        }
        // SQLite's keys need have no name, so its steps go by their numbers.
        return IntStream.range(0, table.foreignKeys.size())
                .filter(at -> part.statements().isEmpty()
                        ? name.equals("#" + (at + 1))
                        : table.foreignKeys.get(at).name().equals(name))
                .mapToObj(table.foreignKeys::get)
                .flatMap(key -> designs
                        .parentOf(key)
                        .filter(parent -> Designs.parentColumns(key, parent).size()
                                == key.columns().size())
                        .map(parent -> violations.orphans(
                                child,
                                table.primaryKey(),
                                key.columns(),
                                conversion.renaming().relation(parent.name),
                                Designs.parentColumns(key, parent)))
                        .stream())
                .findFirst()
                .orElse("");
    }

    private String withTypes(TableDesign table, String statement) {
        String sql = statement;
        for (ColumnDesign column : conversion.overrides().isEmpty() ? List.<ColumnDesign>of() : table.columns) {
            Optional<String> type = conversion.overrides().of(table.name, column);
            if (type.isPresent()) {
                sql = DdlParser.withType(tokens(sql), column.name, type.get());
            }
        }
        return sql;
    }
}
