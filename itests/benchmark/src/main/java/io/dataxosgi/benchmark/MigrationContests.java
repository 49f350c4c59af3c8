package io.dataxosgi.benchmark;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.testkit.MixedRows;
import java.io.IOException;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Whole databases, with their keys, indexes and foreign keys, into the PostgreSQL database {@code moved}. */
final class MigrationContests extends Contests {

    private static final int TABLES = 8;
    private static final int MANY_TABLES = 5000;
    private static final String KEYS = "select count(*) filter (where contype = 'f'), (select count(*) from pg_indexes"
            + " where tablename ~ '^t[0-9]') from pg_constraint";

    private final long rowsEach;

    MigrationContests(Stage stage) {
        super(stage);
        rowsEach = mixed.rows() / TABLES;
    }

    @Override
    void addTo(Map<String, Contest.SetUp> all) {
        all.put("Migrate: MariaDB → PostgreSQL", this::fromMariadb);
        all.put("Migrate: PostgreSQL → PostgreSQL", this::fromPostgresql);
        all.put("Migrate: many tables", this::manyTables);
    }

    private Contest fromMariadb(String job) throws IOException {

        MysqlData mariadb = stage.mariadb();

        mariadb.query("create database shop character set utf8mb4; use shop; "
                + script(
                        TABLES,
                        n -> "create table t%d (%s, parent bigint); insert into t%1$d %s; %s"
                                .formatted(
                                        n,
                                        MixedRows.MYSQL_COLUMNS,
                                        rows(mariadb.server.database() + ".source"),
                                        keys(n)))
                + script(TABLES, n -> "analyze table t" + n + ";"));

        String from = Postgres.address("mysql", mariadb.server, "shop");

        // It puts the tables into a schema with the database's name. With its own prefetch, it runs out of heap.
        return new Contest(
                job,
                moved(TABLES, rowsEach),
                Entrant.tool(
                        "pgloader",
                        "pgloader </dev/null --with 'prefetch rows = 10000' --root-dir \"$PWD/pgloader/\" " + from + " "
                                + postgresql("moved")),
                migrating(from));
    }

    private Contest fromPostgresql(String job) throws IOException {

        data.query("create database shop");
        stage.shell.run(data.psql("\\copy (" + rows("source") + ") to shop.txt"));
        in(
                "shop",
                script(
                                TABLES,
                                n -> "create table t%d (%s, parent bigint);\n\\copy t%1$d from shop.txt\n%s"
                                        .formatted(n, MixedRows.POSTGRESQL_COLUMNS, keys(n)))
                        + "vacuum analyze;");

        return new Contest(job, moved(TABLES, rowsEach), dumping("shop"), migrating(postgresql("shop")));
    }

    private Contest manyTables(String job) throws IOException {

        data.query("create database many");
        in(
                "many",
                script(
                        MANY_TABLES,
                        n -> ("create table t%d (id bigint, region int, day date, parent bigint);"
                                        + " insert into t%1$d values (1, 1, null, 1), (2, 2, null, 1); %s")
                                .formatted(n, keys(n))));

        return new Contest(job, moved(MANY_TABLES, 2), migrating(postgresql("many")));
    }

    private String rows(String source) {
        return "select s.*, id * 7919 %% %d + 1 from %s s where id <= %1$d".formatted(rowsEach, source);
    }

    /** Each table has three indexes, and refers to the one before. The first refers to itself. */
    private static String keys(int table) {
        return ("alter table t%1$d add primary key (id); create index t%1$d_parent on t%1$d (parent);"
                        + " create index t%1$d_day on t%1$d (day, region);"
                        + " alter table t%1$d add foreign key (parent) references t%2$d (id);")
                .formatted(table, Math.max(0, table - 1));
    }

    private static String script(int count, IntFunction<String> statements) {
        return IntStream.range(0, count).mapToObj(statements).collect(joining("\n", "", "\n"));
    }

    private String in(String database, String script) {
        return stage.shell.run("export PGDATABASE=" + database + "; "
                + data.psql("\\i " + stage.shell.save("script.sql", "\\set ON_ERROR_STOP on\n" + script)));
    }

    /** The dump is not compressed, which is its quickest way. */
    private Entrant dumping(String database) throws IOException {
        return Entrant.tool(
                "pg_dump -j2, pg_restore -j2",
                "%s -Fd -Z0 -j2 --no-sync -f dump %s; %s -j2 -d moved dump"
                        .formatted(
                                Shell.quote(stage.postgresql.program("pg_dump")),
                                database,
                                Shell.quote(stage.postgresql.program("pg_restore"))));
    }

    private Entrant migrating(String from) {
        return jobs.command(Jobs.OURS, "migrate --channels 2 " + from + " " + postgresql("moved"));
    }

    private String postgresql(String database) {
        return Postgres.address("postgresql", stage.postgresql, database);
    }

    private Contest.Target moved(int tables, long rows) {

        Runnable reset = () -> {
            data.query("drop database if exists moved");
            data.query("create database moved");
            data.query("checkpoint");
            stage.shell.run("rm -rf dump; sync");
        };

        return new Contest.Target(reset, (entrant, values) -> {
            String path = "set search_path = public, shop;\n";
            String counts = in("moved", path + script(tables, n -> "select count(*) from t" + n + ";"));

            entrant.expect(counts.lines().distinct().collect(joining(", ")), Long.toString(rows));
            entrant.expect(in("moved", KEYS), tables + "|" + 3 * tables);

            if (values && tables == TABLES && entrant.role() == Entrant.Role.OURS) {
                String checksum = "select sum(hashtextextended(t::text, 0)) from %s t";

                entrant.expect(
                        in("moved", checksum.formatted("t" + (TABLES - 1))),
                        data.query(checksum.formatted("(" + rows("source") + ")")));
            }
        });
    }
}
