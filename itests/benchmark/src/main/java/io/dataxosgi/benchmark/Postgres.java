package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.server.DatabaseServer;
import java.io.IOException;
import java.nio.file.Path;

/** One of several servers of PostgreSQL, as scripts reach it. */
record Postgres(DatabaseServer server, Shell shell, Path psql) {
    Postgres(DatabaseServer server, Shell shell) throws IOException {
        this(server, shell, server.program("psql"));
    }

    static String address(String scheme, DatabaseServer server, String database) {
        return Shell.quote("%s://%s:%s@%s:%d/%s"
                .formatted(scheme, server.username(), server.password(), server.host(), server.port(), database));
    }

    /** It is quoted, and suits both DataX OSGi and the server's own tools. */
    String address(String database) {
        return address("postgresql", server, database);
    }

    /** Each statement is a transaction. */
    String script(String database, String... statements) {
        StringBuilder script =
                new StringBuilder(Shell.quote(psql) + " --no-psqlrc -qAt -v ON_ERROR_STOP=1 " + address(database));
        for (String sql : statements) {
            script.append(" -c ").append(Shell.quote(sql));
        }
        return script.toString();
    }

    String query(String database, String... statements) {
        return shell.run(script(database, statements));
    }

    /** A statement that ends once a query has a row. */
    static String awaiting(String query) {
        return "do $$ begin while not exists (" + query + ") loop perform pg_sleep(0.02); commit; end loop; end $$";
    }
}
