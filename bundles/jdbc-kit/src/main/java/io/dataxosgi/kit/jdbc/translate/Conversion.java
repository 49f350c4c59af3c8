package io.dataxosgi.kit.jdbc.translate;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.schema.DatabaseSchema;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Map;

/**
 * All that the target's DDL is made by.
 *
 * @param columns as the reader describes those of each table that has rows
 */
public record Conversion(
        DatabaseSchema source,
        Map<ObjectName, List<Schema.Column>> columns,
        SchemaDdl ddl,
        Renaming renaming,
        TypeOverrides overrides,
        NameAllocator names,
        Omissions omissions) {
    /** The target's objects, each after those that it needs. */
    public List<Definition> definitions() {
        for (Definition object : source.definitions()) {
            if (!object.obstacle().isEmpty()) {
                omissions.add(object.id(), object.obstacle(), object.guardsData());
            }
        }
        Designs designs = new Designs(source);
        return renaming.isSameProduct()
                ? new NativeDdl(this, designs).definitions()
                : new ForeignDdl(this, designs).definitions();
    }

    String quote(String name) {
        return ddl.syntax().quote(name);
    }

    String sql(ObjectName name) {
        return name.sql(ddl.syntax());
    }

    String list(List<String> columnNames) {
        return columnNames.stream().map(this::quote).collect(joining(", ", "(", ")"));
    }
}
