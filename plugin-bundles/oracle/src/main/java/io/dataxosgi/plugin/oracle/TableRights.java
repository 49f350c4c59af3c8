package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.catalog.CatalogName;
import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the dictionary says of a user's rights to create a table and use it. Oracle commits any statement that tries.
 *
 * @param own whether the table would be in the user's own schema
 * @param hasQuota whether the user's default tablespace has room for the user
 */
record TableRights(List<String> privileges, boolean own, boolean hasQuota) {
    private static final String QUOTA = """
            SELECT 1 FROM user_ts_quotas q JOIN user_users u ON u.default_tablespace = q.tablespace_name
            WHERE q.max_bytes < 0 OR q.max_bytes > q.bytes""";

    static TableRights of(Session session, String table) throws SQLException {
        Optional<String> schema = CatalogName.of(session.jdbc(), table).map(CatalogName::schema);
        return new TableRights(
                session.texts("SELECT privilege FROM session_privs"),
                schema.equals(session.texts("SELECT USER FROM DUAL").stream().findFirst()),
                !session.texts(QUOTA).isEmpty());
    }

    /** Without a quota the table may be created, and then take no row. */
    List<String> missing() {
        if (!own) {
            Stream<String> uses =
                    Stream.of("SELECT", "INSERT", "UPDATE", "DELETE").map(use -> use + " ANY TABLE");
            return Stream.concat(Stream.of("CREATE ANY TABLE", "CREATE ANY INDEX"), uses)
                    .filter(privilege -> !privileges.contains(privilege))
                    .toList();
        }
        if (!privileges.contains("CREATE TABLE") && !privileges.contains("CREATE ANY TABLE")) {
            return List.of("CREATE TABLE");
        }
        return hasQuota || privileges.contains("UNLIMITED TABLESPACE")
                ? List.of()
                : List.of("a QUOTA on the default tablespace");
    }
}
