package io.dataxosgi.kit.jdbc.schema;

import static java.util.stream.Collectors.groupingBy;

import io.dataxosgi.kit.jdbc.sql.NamePattern;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chooses the objects of a database that a migration takes: those that its patterns name, and what they need. */
public final class SchemaSelection {
    private final DatabaseSchema all;
    private final Map<String, Definition> byId;
    private final List<NamePattern> excluded;
    private final Set<String> chosen = new HashSet<>();

    private SchemaSelection(DatabaseSchema all, List<NamePattern> excluded) {
        this.all = all;
        this.byId = all.byId();
        this.excluded = excluded;
    }

    /** An object that needs one which is left out stays in the result, with that as its obstacle. */
    public static DatabaseSchema of(DatabaseSchema all, List<NamePattern> included, List<NamePattern> excluded) {
        SchemaSelection selection = new SchemaSelection(all, excluded);
        selection.choose(included);
        return selection.result();
    }

    /** Whether a pattern names an object, with its schema or without. */
    public static boolean names(NamePattern pattern, Definition object) {
        ObjectName name = object.name();
        if (object.is(Definition.SCHEMA)) {
            return pattern.matches(name.name() + ".");
        }
        return !object.is(Definition.COMMENT)
                && !object.is(Definition.SETTING)
                && (pattern.matches(name.bare())
                        || (!name.schema().isEmpty() && pattern.matches(name.schema() + "." + name.bare())));
    }

    private boolean isExcluded(Definition object) {
        return excluded.stream().anyMatch(pattern -> names(pattern, object));
    }

    private void choose(List<NamePattern> included) {
        Map<String, List<Definition>> parts = all.definitions().stream().collect(groupingBy(Definition::owner));
        Deque<Definition> open = new ArrayDeque<>();
        for (Definition whole : parts.getOrDefault("", List.of())) {
            if (whole.is(Definition.SETTING) || included.stream().anyMatch(pattern -> names(pattern, whole))) {
                open.add(whole);
            }
        }
        while (!open.isEmpty()) {
            Definition next = open.remove();
            if (!isExcluded(next) && chosen.add(next.id())) {
                open.addAll(parts.getOrDefault(next.id(), List.of()));
                // No rows come unasked.
                next.needs().stream()
                        .map(byId::get)
                        .filter(needed -> needed != null && needed.owner().isEmpty() && !needed.is(Definition.TABLE))
                        .forEach(open::add);
            }
        }
    }

    private DatabaseSchema result() {
        Set<String> blocked = new HashSet<>();
        List<Definition> kept = new ArrayList<>();
        for (Definition object : all.definitions()) {
            if (!chosen.contains(object.id())) {
                continue;
            }
            Optional<String> missing = object.needs().stream()
                    .filter(id -> byId.containsKey(id) && (blocked.contains(id) || !chosen.contains(id)))
                    .findFirst();
            Definition judged = missing.isEmpty() || !object.obstacle().isEmpty()
                    ? object
                    : object.blockedBy("it needs " + missing.get() + ", which is left out");
            boolean orphaned = blocked.contains(object.owner());
            if (orphaned || !judged.obstacle().isEmpty()) {
                blocked.add(object.id());
            }
            if (!orphaned) {
                kept.add(judged);
            }
        }
        return new DatabaseSchema(all.site(), kept);
    }
}
