package io.dataxosgi.kit.jdbc.schema;

import io.dataxosgi.kit.jdbc.catalog.DependencyOrder;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.spi.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The objects of a database, each after those that it needs. */
public record DatabaseSchema(Site site, List<Definition> definitions) {
    /** Sorts the objects, and moves each to a stage in which all that it needs is there. */
    public static DatabaseSchema ordered(Site site, List<Definition> all) {
        Map<String, Integer> places = new HashMap<>();
        IntStream.range(0, all.size())
                .forEach(place -> places.put(all.get(place).id(), place));
        int[][] needs = all.stream()
                .map(each -> each.prerequisites().stream()
                        .filter(places::containsKey)
                        .mapToInt(places::get)
                        .toArray())
                .toArray(int[][]::new);
        Stage[] stages = all.stream().map(Definition::stage).toArray(Stage[]::new);
        List<Definition> sorted = new ArrayList<>();
        for (int place : DependencyOrder.order(needs).stream()
                .flatMapToInt(IntStream::of)
                .toArray()) {
            Definition next = all.get(place);
            boolean early = IntStream.of(needs[place]).anyMatch(needed -> stages[needed].compareTo(next.stage()) > 0);
            stages[place] = early && !next.is(Definition.TABLE) ? Stage.OTHERS : next.stage();
            sorted.add(next.as(next.name(), stages[place], next.statements()));
        }
        return new DatabaseSchema(site, sorted);
    }

    public Map<String, Definition> byId() {
        Map<String, Definition> all = new LinkedHashMap<>();
        definitions.forEach(each -> all.put(each.id(), each));
        return all;
    }

    /** By each object's id, the outermost that it is part of, or else itself. */
    public Map<String, Definition> wholes() {
        Map<String, Definition> wholes = new HashMap<>();
        definitions.forEach(each -> wholes.put(each.id(), wholes.getOrDefault(each.owner(), each)));
        return wholes;
    }

    /** For the writer, which is in another bundle. */
    public State state() {
        return State.EMPTY
                .with(
                        "site",
                        List.of(
                                site.product(),
                                site.family().name(),
                                site.identity(),
                                site.database(),
                                site.currentSchema()))
                .with("ignoresCase", site.ignoresCase())
                .with("definitions", definitions.stream().map(Definition::state).toList());
    }

    /** Empty if the state is none of these. */
    public static Optional<DatabaseSchema> of(State state) {
        if (state.format() != 1 || !state.has("definitions")) {
            return Optional.empty();
        }
        List<String> texts = state.list("site", String.class);
        Site site = new Site(
                texts.get(0),
                SqlFamily.valueOf(texts.get(1)),
                texts.get(2),
                texts.get(3),
                texts.get(4),
                state.flag("ignoresCase"));
        return Optional.of(new DatabaseSchema(
                site,
                state.list("definitions", State.class).stream()
                        .map(Definition::of)
                        .toList()));
    }
}
