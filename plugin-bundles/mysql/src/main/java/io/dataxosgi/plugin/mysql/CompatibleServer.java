package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Servers that list a transactional engine as MySQL does, and yet may keep the rows of a LOAD DATA that is rolled back.
 * Their named locks, if they have any, do not tell which session to end.
 */
final class CompatibleServer {
    private CompatibleServer() {}

    /** The product's name. The greeting may be that of a proxy, so the server is asked. */
    static Optional<String> of(Session session) throws SQLException {
        String version = session.query(
                        "SELECT VERSION(), @@version_comment", row -> row.getString(1) + " " + row.getString(2))
                .get(0);
        return Stream.of("TiDB", "OceanBase").filter(version::contains).findFirst();
    }
}
