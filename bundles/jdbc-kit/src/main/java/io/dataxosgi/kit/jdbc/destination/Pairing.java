package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.config.Config;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Which task writes which table, where a job lists its tables. */
final class Pairing {
    private Pairing() {}

    /** As in DataX, several tables pair with the reader's tasks; failing that, with the reader's tables. */
    static List<Destination> inOrder(List<Split> sources, List<Destination> destinations, Config config) {
        if (destinations.size() == 1) {
            return Collections.nCopies(sources.size(), destinations.get(0));
        }
        Function<Split, List<String>> origin = source -> List.of(source.resource(), source.table());
        List<List<String>> origins = sources.stream().map(origin).distinct().toList();
        if (sources.size() == destinations.size()) {
            return destinations;
        }
        if (origins.size() == destinations.size()) {
            return sources.stream()
                    .map(origin)
                    .map(origins::indexOf)
                    .map(destinations::get)
                    .toList();
        }
        throw config.error(
                JdbcWriter.CONNECTION,
                "names " + destinations.size() + " tables, but the reader has " + sources.size()
                        + " tasks; name one table, or one for each table, query or file that is read");
    }
}
