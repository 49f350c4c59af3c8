package io.dataxosgi.kit.jdbc.contract;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A server of the user's own, for a database that tests cannot start. {@code DATAX_TEST_ORACLE_URL}, {@code _USER} and
 * {@code _PASSWORD} name one of Oracle. Give it a schema that nothing else uses: tables that appear during a test are
 * dropped.
 */
public record OwnServer(String url, String user, String password) {
    public static Optional<OwnServer> of(String product) {
        String prefix = "DATAX_TEST_" + product.toUpperCase(Locale.ROOT) + "_";
        Map<String, String> environment = System.getenv();
        return Optional.ofNullable(environment.get(prefix + "URL"))
                .map(url -> new OwnServer(
                        url,
                        environment.getOrDefault(prefix + "USER", ""),
                        environment.getOrDefault(prefix + "PASSWORD", "")));
    }

    /** Closing the result drops the tables that were made since, and closes the database. */
    public static AutoCloseable tidying(TestDatabase db) {
        List<String> before = db.tables();
        return () -> {
            try (db) {
                db.tables().stream()
                        .filter(table -> !before.contains(table))
                        .forEach(table -> db.execute("DROP TABLE " + db.quoted(table)));
            }
        };
    }
}
