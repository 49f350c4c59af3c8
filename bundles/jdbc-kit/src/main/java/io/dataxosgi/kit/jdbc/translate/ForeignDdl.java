package io.dataxosgi.kit.jdbc.translate;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The DDL for a server of another kind than the source's. */
final class ForeignDdl {
    /** The kinds that show in the tables which have them, or mean nothing without their own dialect. */
    private static final Set<String> ABSORBED = Set.of(
            Definition.SCHEMA,
            Definition.TABLE,
            Definition.COMMENT,
            Definition.SETTING,
            "type",
            "domain",
            "extension",
            "collation");

    private final Conversion conversion;
    private final Designs designs;
    private final Map<String, Definition> wholes;
    private final Set<ObjectName> sequences = new HashSet<>();
    private final Map<String, Definition> made = new LinkedHashMap<>();

    ForeignDdl(Conversion conversion, Designs designs) {
        this.conversion = conversion;
        this.designs = designs;
        this.wholes = conversion.source().wholes();
    }

    static Definition schema(Conversion conversion, String name) {
        return new Definition(
                Definition.SCHEMA, new ObjectName("", name), Stage.TABLES, "CREATE SCHEMA " + conversion.quote(name));
    }

    List<Definition> definitions() {
        Map<String, List<Definition>> partitions = new LinkedHashMap<>();
        for (Definition object : conversion.source().definitions()) {
            Definition whole = requireNonNull(wholes.get(object.id()));
            if (!object.obstacle().isEmpty()) {
                continue;
            }
            if (object.is(Definition.TABLE)) {
                partitions.computeIfAbsent(whole.id(), id -> new ArrayList<>()).add(object);
            } else if (object.is(Definition.SEQUENCE)) {
                addSequence(object);
            } else if (!ABSORBED.contains(object.kind()) && !Designs.isPart(object)) {
                conversion
                        .omissions()
                        .add(
                                object.id(),
                                "it is written for "
                                        + conversion.source().site().product(),
                                object.guardsData());
            }
        }
        List<TableTranslation> tables = new ArrayList<>();
        ColumnTypes types = new ColumnTypes(conversion, designs);
        partitions.forEach((id, all) -> {
            TableDesign table = designs.of(id);
            Optional<List<Schema.Column>> columns = all.stream()
                    .map(part -> conversion.columns().get(part.name()))
                    .filter(Objects::nonNull)
                    .findFirst();
            if (columns.isEmpty()) {
                conversion.omissions().add(id, "it has no column, or no partition", false);
                return;
            }
            all.stream().skip(1).forEach(partition -> absorb(table, designs.of(partition.id())));
            conversion.names().reserve(conversion.renaming().relation(table.name));
            types.add(table, columns.get());
            tables.add(new TableTranslation(conversion, table, types, sequences));
        });
        types.settle();
        tables.forEach(table -> table.definitions().forEach(this::add));
        return List.copyOf(made.values());
    }

    private void add(Definition object) {
        if (object.isRelation() && conversion.renaming().target().hasSchemas()) {
            Definition schema = schema(conversion, object.name().schema());
            made.putIfAbsent(schema.id(), schema);
        }
        // Two tables of one name must both reach the plan, which refuses them.
        made.putIfAbsent(
                object.is(Definition.TABLE) && made.containsKey(object.id()) ? made.size() + "" : object.id(), object);
    }

    /** One that only numbers columns has no description, and goes on in their identities. */
    private void addSequence(Definition sequence) {
        if (sequence.description().startsWith("CREATE")) {
            return;
        }
        if (!conversion.ddl().has(SchemaDdl.Feature.SEQUENCES)) {
            conversion.omissions().add(sequence.id(), "the target has no sequences", true);
            return;
        }
        ObjectName name = conversion.renaming().relation(sequence.name());
        sequences.add(sequence.name());
        conversion.names().reserve(name);
        add(new Definition(
                Definition.SEQUENCE,
                name,
                Stage.TABLES,
                "CREATE SEQUENCE " + conversion.sql(name) + " " + sequence.description()));
    }

    /** The whole table gets a partition's plain indexes. A rule that holds for only some rows cannot be said. */
    private void absorb(TableDesign table, TableDesign partition) {
        conversion.omissions().remark("table " + table.name + " has the rows of its partitions, and none of its own");
        String reason = "it holds only for that partition";
        for (TableDesign.Index index : partition.indexes) {
            if (table.indexes.stream()
                    .anyMatch(own -> own.parts().equals(index.parts())
                            && own.condition().equals(index.condition())
                            && (own.isUnique() || !index.isUnique()))) {
                continue;
            }
            if (index.isUnique()) {
                conversion.omissions().add("key " + index.name() + " of table " + partition.name, reason, true);
            } else {
                table.indexes.add(index);
            }
        }
        partition.foreignKeys.forEach(key ->
                conversion.omissions().add("foreign key " + key.name() + " of table " + partition.name, reason, true));
        partition.checks.stream()
                .filter(check -> !table.checks.contains(check))
                .forEach(check -> conversion
                        .omissions()
                        .add("check " + check.name() + " of table " + partition.name, reason, true));
    }
}
