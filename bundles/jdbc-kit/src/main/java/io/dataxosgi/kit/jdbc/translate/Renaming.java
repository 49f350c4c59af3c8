package io.dataxosgi.kit.jdbc.translate;

import static java.util.function.Predicate.not;

import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.Site;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Where each object of the source goes. */
public final class Renaming {
    private final Site source;
    private final Site target;
    private final Map<String, String> tables;
    private final Map<String, String> schemas;

    /**
     * Takes the new names by the old ones.
     *
     * @param tables a key may have its schema, and so may a value
     * @param schemas a source without any is named by its database
     */
    public Renaming(Site source, Site target, Map<String, String> tables, Map<String, String> schemas) {
        this.source = source;
        this.target = target;
        this.tables = tables;
        this.schemas = schemas;
    }

    /** Whether the source's own DDL will do. */
    public boolean isSameProduct() {
        return source.product().equals(target.product());
    }

    public boolean changesNothing() {
        return tables.isEmpty() && schemas.isEmpty() && source.database().equals(target.database());
    }

    public Site source() {
        return source;
    }

    public Site target() {
        return target;
    }

    public String schema(String name) {
        if (!target.hasSchemas()) {
            return "";
        }
        return name.isEmpty()
                ? schemas.getOrDefault(source.database(), target.currentSchema())
                : schemas.getOrDefault(name, name);
    }

    /** For a table, or another object that no table can be named as. */
    public ObjectName relation(ObjectName name) {
        String given = tables.getOrDefault(name.schema() + "." + name.name(), tables.get(name.name()));
        if (given == null) {
            return other(name);
        }
        int dot = target.hasSchemas() ? given.indexOf('.') : -1;
        return new ObjectName(dot < 0 ? schema(name.schema()) : given.substring(0, dot), given.substring(dot + 1));
    }

    public ObjectName other(ObjectName name) {
        return new ObjectName(schema(name.schema()), name.name());
    }

    /** The old names that nothing has. */
    public List<String> unused(List<Definition> objects) {
        Set<String> relations = new HashSet<>();
        Set<String> places = new HashSet<>(Set.of(source.database()));
        for (Definition object : objects) {
            ObjectName name = object.name();
            places.add(object.is(Definition.SCHEMA) ? name.name() : name.schema());
            if (object.isRelation()) {
                relations.addAll(List.of(name.name(), name.schema() + "." + name.name()));
            }
        }
        return Stream.concat(
                        tables.keySet().stream().filter(not(relations::contains)),
                        schemas.keySet().stream().filter(name -> !target.hasSchemas() || !places.contains(name)))
                .toList();
    }
}
