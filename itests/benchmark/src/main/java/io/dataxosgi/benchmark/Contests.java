package io.dataxosgi.benchmark;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.testkit.MixedRows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The contests. Each sets up what it alone needs, when its turn comes. */
final class Contests {
    private static final int TABLES = 200;
    private static final long TABLE_ROWS = 1000;
    private static final String SPLIT = "\"splitPk\": \"id\",";
    private static final String UNPROTECTED = "\"guarantee\": \"none\",";
    private static final String LENIENT = "\"errorLimit\": {\"percentage\": 0.02},";
    private static final int STREAM_FACTOR = 5;

    private final Shell shell;
    private final Data data;
    private final Jobs jobs;
    private final Jobs.Plugin csv;
    private final Jobs.Plugin source;
    private final Jobs.Plugin target;

    Contests(Shell shell, Data data, Jobs jobs) {
        this.shell = shell;
        this.data = data;
        this.jobs = jobs;
        csv = jobs.csv("part-*.csv");
        source = jobs.postgresql("reader", "source", SPLIT);
        target = jobs.postgresql("writer", "target", "");
    }

    /** By the name of the job. */
    Map<String, Function<String, Contest>> contests(long rows) {
        Map<String, Function<String, Contest>> all = new LinkedHashMap<>();
        all.put("Ten rows", job -> stream(job, 5));
        all.put(
                "CSV → PostgreSQL",
                job -> againstPeers(
                        job, data.table("target"), csv, target, tool("psql \\copy", data.loadCsv("target"))));
        all.put(
                "PostgreSQL → PostgreSQL",
                job -> againstPeers(job, data.table("target"), source, target, binaryPipe()));
        all.put("PostgreSQL → CSV", job -> againstPeers(job, data.files(), source, jobs.toCsv(), export()));
        all.put("PostgreSQL → MariaDB", this::toMariadb);
        all.put("MariaDB → PostgreSQL", this::fromMariadb);
        all.put("CSV → CSV", job -> againstPeers(job, data.files(), csv, jobs.toCsv()));
        long streamed = STREAM_FACTOR * rows;
        all.put(
                "Stream → stream",
                job -> stream(String.format(Locale.ROOT, "%s, %,d rows", job, streamed), streamed / 2));
        all.put("Variants from CSV", this::variants);
        all.put("Variants from PostgreSQL", this::withoutGuarantee);
        all.put("Into a table with a key", this::upsert);
        all.put("Into a table with a foreign key", this::orphans);
        all.put("Variants into MariaDB", this::refusedByMariadb);
        all.put("Many tables", this::manyTables);
        all.put("PostgreSQL → Parquet", this::toParquet);
        all.put("ORC → PostgreSQL", this::fromOrc);
        return all;
    }

    private Contest againstPeers(
            String job, Contest.Target rows, Jobs.Plugin reader, Jobs.Plugin writer, Entrant... tools) {
        List<Entrant> entrants = new ArrayList<>(List.of(tools));
        entrants.add(jobs.ours(reader, writer));

        entrants.addAll(jobs.peers(reader, writer));
        return new Contest(job, rows, entrants);
    }

    private static Entrant tool(String name, String script) {
        return new Entrant(Entrant.Role.NATIVE, name, script);
    }

    private Entrant binaryPipe() {
        return tool(
                "binary COPY pipe",
                Shell.both(i -> data.psql("copy " + data.half(i, "*") + " to stdout (format binary)") + " | "
                        + data.psql("copy target from stdin (format binary)")));
    }

    private Entrant export() {
        return tool(
                "psql \\copy",
                Shell.both(i -> data.psql("\\copy " + data.half(i, "*") + " to out/" + i + " " + Data.CSV)));
    }

    private Contest toMariadb(String job) {
        String columns = "\"column\": [\"" + Jobs.COLUMNS_FOR_MARIADB.replace(", ", "\", \"") + "\"],";
        return againstPeers(
                job,
                data.mariadbTable("target", entrant -> "true"),
                jobs.postgresql("reader", "source", SPLIT + columns),
                jobs.mariadb("writer", "target", ""),
                tool("LOAD DATA", data.loadData("target")));
    }

    private Contest fromMariadb(String job) {
        data.fillMariadb();
        Contest contest = againstPeers(job, data.table("target"), jobs.mariadb("reader", "source", SPLIT), target);
        // Addax cannot put MariaDB's boolean, a tinyint, into one of PostgreSQL.
        return contest.without("Addax");
    }

    private Contest stream(String job, long rowsEach) {
        Jobs.Plugin reader = Jobs.plugin("streamreader", """
                "sliceRecordCount": %d, "column": [{"type": "long", "value": "1234567"}, {"type": "string", "value": "a short text"},
                {"type": "double", "value": "0.5"}, {"type": "bool", "value": "true"}]""".formatted(rowsEach));
        // Addax's writer takes no rows unless it prints them.
        return againstPeers(job, data.nowhere(2 * rowsEach), reader, Jobs.plugin("streamwriter", "\"print\": false"))
                .without("Addax");
    }

    /** One row in a hundred, at irregular gaps, gets a quantity that is no number or that a table refuses. */
    private void writeBadRows() {
        shell.run("""
                for i in 0 1; do
                    awk -F, -v OFS=, '($1 * $1 + 7 * $1) % 10007 < 100 { $2 = "VALUE" } 1' part-$i.csv > unreadable-$i.csv
                    sed s/,VALUE,/,-5000,/ unreadable-$i.csv > refused-$i.csv
                done""");
    }

    private static String goodRows(Entrant entrant) {
        return entrant.name().startsWith("1 %") ? "(id * id + 7 * id) % 10007 >= 100" : "true";
    }

    private Contest cleanAndRefused(String job, Contest.Target rows, Jobs.Plugin writer, String how) {
        writeBadRows();
        Entrant refused = jobs.ours("1 % " + how, LENIENT, jobs.csv("refused-*.csv"), writer);
        return new Contest(job, rows, jobs.ours("clean", "", csv, writer), refused);
    }

    private Contest orphans(String job) {
        data.query("create table parents as select distinct quantity from source where quantity > -5000;"
                + " alter table parents add primary key (quantity); analyze parents;"
                + " create table children (like source, foreign key (quantity) references parents)");
        Jobs.Plugin writer = jobs.postgresql("writer", "children", "");
        return cleanAndRefused(job, data.table("children", Contests::goodRows), writer, "without a parent");
    }

    private Contest refusedByMariadb(String job) {
        data.fillMariadb();
        data.inMariadb("create table checked (" + MixedRows.MYSQL_COLUMNS + ", check (quantity > -5000))");
        Jobs.Plugin writer = jobs.mariadb("writer", "checked", "");
        return cleanAndRefused(job, data.mariadbTable("checked", Contests::goodRows), writer, "refused by a CHECK");
    }

    private Contest variants(String job) {
        writeBadRows();
        shell.run("cat part-?.csv > whole.csv");
        data.query("create table checked (like source, check (quantity > -5000))");
        Jobs.Plugin checked = jobs.postgresql("writer", "checked", "");
        return new Contest(
                job,
                data.table("checked", Contests::goodRows),
                jobs.ours("two files", "", csv, checked),
                jobs.ours("one file", "", jobs.csv("whole.csv"), checked),
                jobs.ours("no guarantee", UNPROTECTED, csv, checked),
                jobs.ours("1 % unreadable", LENIENT, jobs.csv("unreadable-*.csv"), checked),
                jobs.ours("1 % refused by a CHECK", LENIENT, jobs.csv("refused-*.csv"), checked));
    }

    private Contest withoutGuarantee(String job) {
        Entrant unprotected = jobs.ours("no guarantee", UNPROTECTED, source, target);
        return new Contest(job, data.table("target"), jobs.ours("default", "", source, target), unprotected);
    }

    private Contest upsert(String job) {
        data.query("create table keyed (like source, primary key (id))");
        shell.run(
                "for i in 0 1; do awk -F, '1; ($1 * $1 + 7 * $1) % 10007 < 100 { if (held) print held; held = $0 }' part-$i.csv > repeated-$i.csv; done");
        Jobs.Plugin insert = jobs.postgresql("writer", "keyed", "");
        Jobs.Plugin upsert = jobs.postgresql("writer", "keyed", "\"writeMode\": \"update (id)\",");
        return new Contest(
                job,
                data.table("keyed"),
                jobs.ours("insert", "", csv, insert),
                jobs.ours("1 % repeated", LENIENT, jobs.csv("repeated-*.csv"), insert),
                jobs.ours("upsert", "", csv, upsert));
    }

    /** Parquet is checked by loading it into a table. */
    private Contest toParquet(String job) {
        Entrant parquet = jobs.ours("Parquet", "", source, jobs.toHive("parquet", "out"));
        Entrant back = jobs.ours(jobs.fromHive("parquet", "out"), target);
        Contest.Target files = new Contest.Target(data.files().reset(), (entrant, values) -> {
            if (entrant.name().startsWith(parquet.name())) {
                data.table("target").reset().run();
                shell.run(back.script());
                data.table("target").check().accept(entrant, values);
            } else {
                data.files().check().accept(entrant, values);
            }
        });
        return new Contest(job, files, jobs.ours("CSV", "", source, jobs.toCsv()), parquet);
    }

    private Contest fromOrc(String job) {
        shell.run("mkdir orc; " + jobs.ours(source, jobs.toHive("orc", "orc")).script());
        return new Contest(
                job,
                data.table("target"),
                jobs.ours("CSV", "", csv, target),
                jobs.ours("ORC", "", jobs.fromHive("orc", "orc"), target));
    }

    /** The targets inherit from one table, so that they are emptied and checked as it is. */
    private Contest manyTables(String job) {
        String rows = "id <= " + TABLES * TABLE_ROWS;
        data.query(
                "create table whole as select * from source where " + rows + "; alter table whole add primary key (id);"
                        + "create table ods (like source); create table ods_whole () inherits (ods);"
                        + IntStream.range(0, TABLES)
                                .mapToObj(n ->
                                        "create table part_%1$d as select * from whole where id %% %2$d = %1$d; create table ods_part_%1$d () inherits (ods);"
                                                .formatted(n, TABLES))
                                .collect(joining()));
        data.query("analyze whole");
        Jobs.Plugin writer = jobs.postgresql("writer", "ods_{table}", "");
        Jobs.Plugin parts = jobs.postgresql("reader", "", "\"tablePattern\": \"part_*\",");
        Entrant one = jobs.ours("1 of 200,000 rows", "", jobs.postgresql("reader", "whole", SPLIT), writer);
        Entrant many = jobs.ours("200 of 1,000 rows", "", parts, writer);
        return new Contest(job, data.table("ods", entrant -> rows), one, many);
    }
}
