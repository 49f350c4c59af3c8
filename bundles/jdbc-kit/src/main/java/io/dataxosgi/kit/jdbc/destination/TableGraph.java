package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.catalog.DependencyOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Orders a writer's tables by their foreign keys, as they were when last read. */
public final class TableGraph {
    private TableGraph() {}

    /**
     * One table, or several that refer to each other in a circle.
     *
     * @param parents the job's other tables to which they refer
     * @param circular whether a row may need another of the same group
     */
    public record Group(List<Destination> tables, List<Destination> parents, boolean circular) {}

    /** Orders the tables of one database. */
    public static List<Group> parentsFirst(List<Destination> tables) {
        Map<String, Integer> byName = new HashMap<>();
        for (int i = 0; i < tables.size(); i++) {
            int index = i;
            tables.get(i).name().ifPresent(name -> byName.putIfAbsent(name, index));
        }
        int[][] needs = tables.stream()
                .map(table -> table.keys().stream()
                        .map(key -> byName.get(key.parent()))
                        .filter(Objects::nonNull)
                        .mapToInt(Integer::intValue)
                        .toArray())
                .toArray(int[][]::new);
        return DependencyOrder.order(needs).stream()
                .map(members -> group(tables, members, needs))
                .toList();
    }

    private static Group group(List<Destination> tables, int[] members, int[][] needs) {
        List<Destination> own = IntStream.of(members).mapToObj(tables::get).toList();
        List<Destination> parents = new ArrayList<>();
        IntStream.of(members).flatMap(member -> IntStream.of(needs[member])).forEach(i -> parents.add(tables.get(i)));
        boolean circular = parents.removeAll(own);
        return new Group(own, parents, circular);
    }
}
