package io.dataxosgi.plugin.postgresql.schema;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Collects objects by their keys in the catalog, and links them by their ids. */
final class ObjectGraph {
    private final Dependencies dependencies;
    private final Syntax syntax;
    private final Map<String, Definition> objects = new LinkedHashMap<>();
    private final Map<String, String> owners = new HashMap<>();
    private final List<Map.Entry<String, String>> stated = new ArrayList<>();
    private final Map<String, Optional<Definition>> placed = new HashMap<>();

    ObjectGraph(Dependencies dependencies, Syntax syntax) {
        this.dependencies = dependencies;
        this.syntax = syntax;
    }

    /** Takes the key of the object that it is part of, or the empty text. */
    void add(String key, Definition object, String owner) {
        if (!dependencies.isInner(key)) {
            objects.put(key, object);
            owners.put(key, owner);
        }
    }

    /** Adds a need that the catalog does not have. */
    void need(String key, String needed) {
        stated.add(Map.entry(key, needed));
    }

    List<Definition> definitions() {
        Map<String, Set<String>> needs = dependencies.among(objects.keySet());
        stated.forEach(need -> dependencies
                .makerOf(need.getValue(), objects.keySet())
                .ifPresent(needed -> needs.computeIfAbsent(need.getKey(), any -> new TreeSet<>())
                        .add(needed)));
        objects.keySet().stream()
                .filter(key -> key.startsWith("refresh:"))
                .forEach(key ->
                        needs.put(key, refreshesBelow(key.substring("refresh:".length()), needs, new HashSet<>())));
        List<Definition> all = new ArrayList<>();
        for (String key : objects.keySet()) {
            placed(key)
                    .ifPresent(object -> all.add(object.needing(needs.getOrDefault(key, Set.of()).stream()
                            .flatMap(needed -> placed(needed).stream())
                            .map(Definition::id)
                            .filter(not(object.owner()::equals))
                            .toList())));
        }
        return all;
    }

    /** A materialized view is filled after those that it reads. */
    private Set<String> refreshesBelow(String view, Map<String, Set<String>> needs, Set<String> seen) {
        Set<String> found = new TreeSet<>();
        for (String needed : needs.getOrDefault(view, Set.of())) {
            if (seen.add(needed)) {
                found.addAll(
                        objects.containsKey("refresh:" + needed)
                                ? Set.of("refresh:" + needed)
                                : refreshesBelow(needed, needs, seen));
            }
        }
        return found;
    }

    /** With its owner. Empty for a part of an extension, or of something unknown. */
    private Optional<Definition> placed(String key) {
        Optional<Definition> known = placed.get(key);
        if (known == null) {
            Definition object = requireNonNull(objects.get(key));
            String owner = requireNonNull(owners.get(key));
            Definition removable = owner.isEmpty() || object.isRelation() ? object.removedBy(removal(object)) : object;
            known = owner.isEmpty()
                    ? Optional.of(removable)
                    : dependencies
                            .makerOf(owner, objects.keySet())
                            .flatMap(this::placed)
                            .filter(whole -> !whole.is("extension"))
                            .map(whole -> removable.partOf(whole.id()));
            placed.put(key, known);
        }
        return known;
    }

    /** A migration has seen to it that nothing else goes along. */
    private String removal(Definition object) {
        ObjectName name = object.name();
        boolean routine = object.kind().matches("function|procedure|aggregate");
        String arguments = routine ? name.name().substring(name.bare().length()) : "";
        return "DROP " + object.kind().toUpperCase(Locale.ROOT) + " IF EXISTS "
                + (routine ? name.sibling(name.bare()) : name).sql(syntax)
                + (object.is("aggregate") && arguments.equals("()") ? "(*)" : arguments) + " CASCADE";
    }
}
