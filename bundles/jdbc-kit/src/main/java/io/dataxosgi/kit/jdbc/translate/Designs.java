package io.dataxosgi.kit.jdbc.translate;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.schema.DatabaseSchema;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.Site;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The designs of a source's tables. */
final class Designs {
    private static final Set<String> PARTS = Set.of(Definition.INDEX, Definition.CONSTRAINT, Definition.FOREIGN_KEY);

    private final Site site;
    private final Map<String, TableDesign> byId = new LinkedHashMap<>();
    private final Map<ObjectName, TableDesign> byName = new HashMap<>();

    Designs(DatabaseSchema source) {
        site = source.site();
        for (Definition object : source.definitions()) {
            if (object.is(Definition.TABLE) && object.obstacle().isEmpty()) {
                TableDesign table = new TableDesign(object.name());
                byId.put(object.id(), table);
                byName.put(folded(object.name()), table);
                new DdlParser(table, site.family()).add(object.description());
            } else if (isPart(object)
                    && object.obstacle().isEmpty()
                    && byId.containsKey(object.owner())
                    && !object.description().isEmpty()) {
                new DdlParser(of(object.owner()), site.family()).add(object.description());
            }
        }
    }

    static boolean isPart(Definition object) {
        return PARTS.contains(object.kind());
    }

    boolean has(String id) {
        return byId.containsKey(id);
    }

    TableDesign of(String id) {
        return requireNonNull(byId.get(id), id);
    }

    /** Empty if that table is not carried. */
    Optional<TableDesign> parentOf(TableDesign.Reference key) {
        return Optional.ofNullable(byName.get(folded(key.parent())));
    }

    static List<String> parentColumns(TableDesign.Reference key, TableDesign parent) {
        return key.parentColumns().isEmpty() ? parent.primaryKey() : parent.spelling(key.parentColumns());
    }

    private ObjectName folded(ObjectName name) {
        return name.sibling(site.folded(name.name()));
    }
}
