package io.dataxosgi.plugin.postgresql.schema;

import static java.util.function.Predicate.not;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaReader;
import io.dataxosgi.kit.jdbc.schema.Site;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads all schemas of a database, with each name qualified. */
public final class PostgresqlSchemas implements SchemaReader {
    private static final int OLDEST = 10;

    @Override
    public Site site(Session session) throws SQLException {
        if (session.jdbc().getMetaData().getDatabaseMajorVersion() < OLDEST) {
            throw new SQLException(
                    "a migration needs PostgreSQL " + OLDEST + " or later; move the tables with createTable instead");
        }
        CatalogRow row = CatalogRow.all(
                        session,
                        "SELECT extract(epoch FROM pg_postmaster_start_time()) || current_database() AS identity,"
                                + " coalesce(current_schema(), 'public') AS schema")
                .get(0);
        return new Site("PostgreSQL", SqlFamily.STANDARD, row.get("identity"), "", row.get("schema"), false);
    }

    @Override
    public List<Definition> definitions(Session session) throws SQLException {
        ObjectGraph graph;
        Sequences sequences;
        TableDefinitions tables;
        List<CatalogRow> others = new ArrayList<>();
        List<CatalogRow> comments;
        session.connection().beginTransactions();
        try {
            session.execute(
                    "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL search_path = pg_catalog; SET LOCAL standard_conforming_strings = on");
            // Compiling these queries would take longer than running them.
            session.texts("SELECT set_config(name, 'off', true) FROM pg_settings WHERE name = 'jit'");
            graph = new ObjectGraph(new Dependencies(session), session.syntax());
            sequences = new Sequences(session);
            tables = new TableDefinitions(session, sequences);
            for (String query : ObjectQueries.ALL) {
                others.addAll(CatalogRow.all(session, query));
            }
            comments = CatalogRow.all(session, ObjectQueries.COMMENTS);
        } finally {
            session.connection().endTransactions();
        }
        sequences.readPositions(session);
        others.stream()
                .filter(row -> !row.has("stage") && !row.get("kind").endsWith("view"))
                .forEach(row -> add(row, graph, session.syntax()));
        tables.addTo(graph);
        others.stream()
                .filter(row -> row.has("stage") || row.get("kind").endsWith("view"))
                .forEach(row -> add(row, graph, session.syntax()));
        for (CatalogRow comment : comments) {
            graph.add(
                    comment.get("name"),
                    new Definition(
                            Definition.COMMENT,
                            new ObjectName("", comment.get("name")),
                            Stage.OTHERS,
                            comment.get("sql")),
                    comment.key());
        }
        return graph.definitions();
    }

    private static void add(CatalogRow row, ObjectGraph graph, Syntax syntax) {
        ObjectName name = new ObjectName(row.get("nspname"), row.get("name"));
        List<String> statements = Stream.of(row.get("sql"), row.get("more"))
                .filter(not(String::isEmpty))
                .toList();
        Stage stage = row.has("stage") ? Stage.valueOf(row.get("stage")) : Stage.TABLES;
        String owner =
                row.has("rel") ? "pg_class:" + row.get("rel") : row.has("domain") ? "pg_type:" + row.get("domain") : "";
        graph.add(
                row.key(),
                new Definition(row.get("kind"), name, stage, statements).blockedBy(row.get("obstacle")),
                owner);
        if (row.has("needed")) {
            graph.need(row.key(), "pg_class:" + row.get("needed"));
        }
        if (row.is("filled")) {
            graph.add(
                    "refresh:" + row.key(),
                    new Definition(
                            Definition.SETTING,
                            name.sibling("rows"),
                            Stage.OTHERS,
                            "REFRESH MATERIALIZED VIEW " + name.sql(syntax)),
                    row.key());
        }
    }
}
