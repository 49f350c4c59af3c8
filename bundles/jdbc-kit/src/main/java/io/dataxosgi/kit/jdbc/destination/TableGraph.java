package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.catalog.DependencyOrder;
import io.dataxosgi.kit.jdbc.catalog.ForeignKey;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The foreign keys of a writer's tables, as they were when each was last looked at. */
public final class TableGraph {
    private record Node(String name, List<ForeignKey> keys) {}

    /**
     * One table, or several that refer to each other in a circle.
     *
     * @param parents the job's other tables to which they refer
     * @param circular whether a row may need another of the same group
     */
    public record Group(List<Destination> tables, List<Destination> parents, boolean circular) {}

    private final Map<Destination, Node> nodes = new HashMap<>();

    public void look(Destination destination, Session session) {
        TableRules rules = session.dialect().rules();
        try {
            Optional<String> name = rules.identify(session, destination.table());
            if (name.isPresent()) {
                nodes.put(destination, new Node(name.get(), rules.keysOf(session, name.get())));
            } else {
                nodes.remove(destination);
            }
        } catch (SQLException e) {
            throw destination.cannotWrite(e, "check the table's name");
        }
    }

    public Optional<String> name(Destination destination) {
        return Optional.ofNullable(nodes.get(destination)).map(Node::name);
    }

    public List<ForeignKey> keys(Destination destination) {
        return Optional.ofNullable(nodes.get(destination)).map(Node::keys).orElse(List.of());
    }

    /** Orders the tables of one database. */
    public List<Group> parentsFirst(List<Destination> tables) {
        Map<String, Integer> byName = new HashMap<>();
        for (int i = 0; i < tables.size(); i++) {
            int index = i;
            name(tables.get(i)).ifPresent(name -> byName.putIfAbsent(name, index));
        }
        int[][] needs = tables.stream()
                .map(table -> keys(table).stream()
                        .map(key -> byName.get(key.parent()))
                        .filter(Objects::nonNull)
                        .mapToInt(Integer::intValue)
                        .toArray())
                .toArray(int[][]::new);
        return DependencyOrder.order(needs).stream()
                .map(members -> {
                    List<Destination> own =
                            IntStream.of(members).mapToObj(tables::get).toList();
                    List<Destination> parents = IntStream.of(members)
                            .flatMap(member -> IntStream.of(needs[member]))
                            .mapToObj(tables::get)
                            .toList();
                    return new Group(
                            own,
                            parents.stream()
                                    .filter(table -> !own.contains(table))
                                    .toList(),
                            parents.stream().anyMatch(own::contains));
                })
                .toList();
    }
}
