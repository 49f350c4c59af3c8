package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.Entries;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the job that would empty the very table that it reads. In doubt, a table is another one. */
final class OwnSource {
    private OwnSource() {}

    /** An atomic load has read its rows before preSql runs, and a longer script may fill the table again. */
    static void check(Script preSql, List<Schema> sources, JobContext context) {
        Destination destination = preSql.destination();
        if (context.guarantee() != Guarantee.ATOMIC
                && preSql.emptiesTable()
                && preSql.statements().stream().flatMap(Script::words).count() == 1
                && sources.stream().anyMatch(source -> source.table().equals(destination.table()))
                && isReadFrom(destination.database(), context.peerConfig().values())) {
            throw destination
                    .database()
                    .config()
                    .error(
                            JdbcWriter.PRE_SQL,
                            "it empties " + destination.table()
                                    + ", which is also the table that the job reads, so all rows would be lost;"
                                    + " correct the writer's jdbcUrl or table, or add \"guarantee\": \"atomic\" to job.setting");
        }
    }

    /** The user and the session may each choose a schema. */
    private static boolean isReadFrom(Database database, Map<String, Object> reader) {
        Map<String, Object> writer = database.config().values();
        List<?> urls = Entries.of(reader, Database.JDBC_URL);
        return !urls.isEmpty()
                && urls.stream().allMatch(database.address()::equals)
                && Stream.of(Database.USERNAME, Database.SESSION)
                        .allMatch(key -> Objects.equals(reader.get(key.name()), writer.get(key.name())));
    }
}
