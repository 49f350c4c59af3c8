package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.MixedRows;
import io.dataxosgi.testkit.server.ServerKind;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The paths into and out of databases, against their own tools. */
final class DatabaseContests extends Contests {
    private static final String NULL_OPTION = " --null '" + MixedRows.NULL + "'";

    DatabaseContests(Stage stage) {
        super(stage);
    }

    @Override
    void addTo(Map<String, Contest.SetUp> all) {
        all.put("copy CSV → SQLite", this::copyToSqlite);
        all.put("copy CSV → an existing table", this::copyToTable);
        all.put("Between tables with keys", this::betweenKeyedTables);
        all.put("uuid, jsonb, array and enum", this::richTypes);
        all.put("verify", this::verify);
        all.put("PostgreSQL → JSON Lines", this::toJsonLines);
        all.put("MariaDB → CSV", this::fromMariadb);
        all.put("MariaDB → MariaDB", this::betweenMariadbTables);
        all.put("Into MySQL", this::intoMysql);
    }

    private Contest copyToSqlite(String job) {
        String sqlite = "sqlite3 -csv -nullvalue '\\N' out/rows.db ";
        String columns = mixed.list((name, type) ->
                type.startsWith("double") ? "iif(typeof(ratio) = 'real', printf('%!.20g', ratio), ratio)" : name);
        Contest.Target file = data.files(
                mixed,
                mixed.name(),
                sqlite + "'select count(*) from t'",
                sqlite + Shell.quote("select " + columns + " from t") + " | "
                        + data.psql("\\copy " + mixed.target() + " from pstdin " + Data.CSV));
        String load =
                "'create table t (" + mixed.definition() + ")' '.import --csv --skip 1 " + data.wholeFile() + " t'";
        return new Contest(
                job,
                file,
                Entrant.tool("sqlite3 .import", sqlite + load),
                jobs.command(
                        Jobs.OURS, "copy " + data.wholeFile() + " jdbc:sqlite:out/rows.db --table t" + NULL_OPTION));
    }

    private Contest copyToTable(String job) {
        String file = data.wholeFile();
        return new Contest(
                job,
                data.table(mixed),
                Entrant.tool(
                        "one psql \\copy",
                        data.psql("\\copy " + mixed.target() + " from " + file + " " + Data.CSV + " header")),
                jobs.command(
                        Jobs.OURS,
                        "copy " + file + " " + jobs.postgresqlAddress() + " --table " + mixed.target() + NULL_OPTION));
    }

    private Contest betweenKeyedTables(String job) {
        data.query("create table twin (like source, primary key (id))");
        Jobs.Plugin twin = jobs.postgresql("writer", "twin", "");
        return new Contest(
                job,
                data.table("twin", entrant -> mixed.name()),
                data.binaryPipes(mixed, "twin"),
                jobs.ours("splitPk", "", source, twin),
                jobs.ours("no splitPk", "", jobs.postgresql("reader", mixed.name(), ""), twin),
                jobs.ours("atomic", "\"guarantee\": \"atomic\",", source, twin));
    }

    private Contest richTypes(String job) {
        data.query("create type state as enum ('new', 'packed', 'shipped', 'returned')");
        Shape rich = data.fill(new Shape(
                "rich",
                mixed.rows(),
                List.of(
                        "id bigint",
                        "reference uuid",
                        "document jsonb",
                        "sizes int[]",
                        "tags text[]",
                        "state state",
                        "amount numeric(12,2)",
                        "stamp timestamptz",
                        "note text"),
                "id, md5(id::text)::uuid, jsonb_build_object('region', id % 500, 'code', to_hex(id)), array[id % 1000, id % 7, 3],"
                        + " array['cold', to_hex(id % 99)], (enum_range(null::state))[1 + id % 4], id / 100.0,"
                        + " timestamptz '2024-01-01 00:00Z' + id * interval '1.5 s', md5((-id)::text)"));
        return new Contest(
                job,
                data.table(rich),
                data.binaryPipes(rich, rich.target()),
                jobs.ours(
                        jobs.postgresql("reader", rich.name(), Jobs.SPLIT),
                        jobs.postgresql("writer", rich.target(), "")));
    }

    /** Each entrant fails if it finds a difference, and says how many rows it compared. */
    private Contest verify(String job) {
        data.query("create table copied as select * from source; alter table copied add primary key (id)");
        data.query("vacuum analyze copied");
        String checksum = "select count(*), sum(hashtextextended(t::text, 0)) from %s t";
        String sums = Shell.both(i -> data.psql(checksum.formatted(i == 0 ? "source" : "copied")) + " > sum-" + i);
        Contest.Target counted = new Contest.Target(
                () -> {},
                (entrant, values) -> entrant.expect(
                        stage.shell.run("tr -d , < " + Entrant.OUTPUT
                                + " | sed -n 's/|.*//p; s/.*are equal: \\([0-9]*\\) rows.*/\\1/p'"),
                        Long.toString(mixed.rows())));
        return new Contest(
                job,
                counted,
                Entrant.tool("a checksum query on each side", sums + "; cmp sum-0 sum-1; cat sum-0"),
                jobs.command(
                        Jobs.OURS, "verify " + jobs.file("", "", source, jobs.postgresql("writer", "copied", ""))));
    }

    private Contest toJsonLines(String job) {
        data.query("create unlogged table lines (line json)");
        String load = data.loadFiles("lines", FileContests.AS_LINES) + "; "
                + data.psql("insert into " + mixed.target()
                        + " select r.* from lines, json_populate_record(null::source, line) r; truncate lines");
        return new Contest(
                job,
                data.files(mixed, mixed.name(), "cat out/* | wc -l", load),
                Entrant.tool(
                        "row_to_json",
                        data.export(i -> "(select row_to_json(t) from " + mixed.half(i, "*") + " t)", "")),
                jobs.ours(source, jobs.toFiles("jsonl", "")));
    }

    private Contest fromMariadb(String job) throws IOException {
        MysqlData mariadb = stage.mariadb();
        return new Contest(
                job,
                data.files(mixed),
                Entrant.tool("mariadb --quick", Shell.both(i -> mariadb.command(mixed.half(i, "*")) + " > out/" + i)),
                jobs.ours(Jobs.mysql(mariadb, "reader", "source", Jobs.SPLIT), jobs.toCsv()));
    }

    /** The client prints a null as a word that LOAD DATA does not know, so the pipes' rows are only counted. */
    private Contest betweenMariadbTables(String job) throws IOException {
        MysqlData mariadb = stage.mariadb();
        Contest.Target table = mariadb.target();
        String pipes =
                Shell.both(i -> mariadb.command(mixed.half(i, "*")) + " | " + mariadb.loadData("/dev/stdin", "target"));
        return new Contest(
                job,
                new Contest.Target(
                        table.reset(),
                        (entrant, values) ->
                                table.check().accept(entrant, values && entrant.role() != Entrant.Role.NATIVE)),
                Entrant.tool("mariadb --quick into LOAD DATA", pipes),
                jobs.ours(
                        Jobs.mysql(mariadb, "reader", "source", Jobs.SPLIT),
                        Jobs.mysql(mariadb, "writer", "target", "")));
    }

    private Contest intoMysql(String job) throws IOException {
        MysqlData mysql = stage.mysql(ServerKind.MYSQL);
        String run = jobs.ours(csv, Jobs.mysql(mysql, "writer", "target", "")).script();
        List<Entrant> entrants = Stream.of("on", "off")
                .map(state -> new Entrant(
                        Entrant.Role.OURS,
                        "local_infile " + state,
                        mysql.command("set global local_infile = " + state) + "; " + run))
                .toList();
        return new Contest(job, mysql.target(), entrants);
    }
}
