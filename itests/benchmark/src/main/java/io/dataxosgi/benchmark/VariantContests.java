package io.dataxosgi.benchmark;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.testkit.MixedRows;
import java.io.IOException;
import java.util.Map;
import java.util.stream.IntStream;

/** What our own options, dirty rows and keys cost. The release cd2139a can do all of these jobs. */
final class VariantContests extends Contests {
    private static final int TABLES = 200;
    private static final long TABLE_ROWS = 1000;
    private static final String UNPROTECTED = "\"guarantee\": \"none\",";

    VariantContests(Stage stage) {
        super(stage);
    }

    @Override
    void addTo(Map<String, Contest.SetUp> all) {
        all.put("Variants from CSV", this::variants);
        all.put("Variants from PostgreSQL", this::withoutGuarantee);
        all.put("Into a table with a key", this::upsert);
        all.put("Into a table with a foreign key", this::orphans);
        all.put("Variants into MariaDB", this::refusedByMariadb);
        all.put("Many tables", this::manyTables);
        all.put("PostgreSQL → Parquet", this::toParquet);
        all.put("ORC → PostgreSQL", this::fromOrc);
    }

    /** One row in a hundred, at irregular gaps, gets a quantity that is no number or that a table refuses. */
    private void writeBadRows() {
        stage.shell.run("""
                for i in 0 1; do
                    awk -F, -v OFS=, '($1 * $1 + 7 * $1) % 10007 < 100 { $2 = "VALUE" } 1' source-$i.csv > unreadable-$i.csv
                    sed s/,VALUE,/,-5000,/ unreadable-$i.csv > refused-$i.csv
                done""");
    }

    private static String goodRows(Entrant entrant) {
        return entrant.name().startsWith("1 %") ? "(id * id + 7 * id) % 10007 >= 100" : "true";
    }

    private static String goodSource(Entrant entrant) {
        return "(select * from source where " + goodRows(entrant) + ")";
    }

    private Contest cleanAndRefused(String job, Contest.Target rows, Jobs.Plugin writer, String how) {
        writeBadRows();
        Entrant refused = jobs.ours("1 % " + how, Jobs.LENIENT, jobs.csv(mixed, "refused-*.csv"), writer);
        return new Contest(job, rows, jobs.ours("clean", "", csv, writer), refused);
    }

    private Contest orphans(String job) {
        data.query("create table parents as select distinct quantity from source where quantity > -5000;"
                + " alter table parents add primary key (quantity); analyze parents;"
                + " create table children (like source, foreign key (quantity) references parents)");
        Jobs.Plugin writer = jobs.postgresql("writer", "children", "");
        return cleanAndRefused(job, data.table("children", VariantContests::goodSource), writer, "without a parent");
    }

    private Contest refusedByMariadb(String job) throws IOException {
        MysqlData mariadb = stage.mariadb();
        mariadb.query("create table checked (" + MixedRows.MYSQL_COLUMNS + ", check (quantity > -5000))");
        Jobs.Plugin writer = Jobs.mysql(mariadb, "writer", "checked", "");
        return cleanAndRefused(job, mariadb.table("checked", VariantContests::goodRows), writer, "refused by a CHECK");
    }

    private Contest variants(String job) {
        writeBadRows();
        stage.shell.run("cat source-?.csv > joined.csv");
        data.query("create table checked (like source, check (quantity > -5000))");
        Jobs.Plugin checked = jobs.postgresql("writer", "checked", "");
        return new Contest(
                job,
                data.table("checked", VariantContests::goodSource),
                jobs.ours("two files", "", csv, checked),
                jobs.ours("one file", "", jobs.csv(mixed, "joined.csv"), checked),
                jobs.ours("no guarantee", UNPROTECTED, csv, checked),
                jobs.ours("1 % unreadable", Jobs.LENIENT, jobs.csv(mixed, "unreadable-*.csv"), checked),
                jobs.ours("1 % refused by a CHECK", Jobs.LENIENT, jobs.csv(mixed, "refused-*.csv"), checked));
    }

    private Contest withoutGuarantee(String job) {
        Entrant unprotected = jobs.ours("no guarantee", UNPROTECTED, source, target);
        return new Contest(job, data.table(mixed), jobs.ours("default", "", source, target), unprotected);
    }

    private Contest upsert(String job) {
        data.query("create table keyed (like source, primary key (id))");
        stage.shell.run(
                "for i in 0 1; do awk -F, '1; ($1 * $1 + 7 * $1) % 10007 < 100 { if (held) print held; held = $0 }' source-$i.csv > repeated-$i.csv; done");
        Jobs.Plugin insert = jobs.postgresql("writer", "keyed", "");
        Jobs.Plugin upsert = jobs.postgresql("writer", "keyed", "\"writeMode\": \"update (id)\",");
        return new Contest(
                job,
                data.table("keyed", entrant -> mixed.name()),
                jobs.ours("insert", "", csv, insert),
                jobs.ours("1 % repeated", Jobs.LENIENT, jobs.csv(mixed, "repeated-*.csv"), insert),
                jobs.ours("upsert", "", csv, upsert));
    }

    /** Parquet is checked by loading it into a table. */
    private Contest toParquet(String job) {
        Entrant parquet = jobs.ours("Parquet", "", source, jobs.toHive("parquet", "out"));
        Entrant back = jobs.ours(jobs.fromHive("parquet", "out"), target);
        Contest.Target files = new Contest.Target(data.files(mixed).reset(), (entrant, values) -> {
            if (entrant.name().startsWith(parquet.name())) {
                data.table(mixed).reset().run();
                stage.shell.run(back.script());
                data.table(mixed).check().accept(entrant, values);
            } else {
                data.files(mixed).check().accept(entrant, values);
            }
        });
        return new Contest(job, files, jobs.ours("CSV", "", source, jobs.toCsv()), parquet);
    }

    private Contest fromOrc(String job) {
        stage.shell.run(
                "mkdir orc; " + jobs.ours(source, jobs.toHive("orc", "orc")).script());
        return new Contest(
                job,
                data.table(mixed),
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
        Entrant one = jobs.ours("1 of 200,000 rows", "", jobs.postgresql("reader", "whole", Jobs.SPLIT), writer);
        Entrant many = jobs.ours("200 of 1,000 rows", "", parts, writer);
        return new Contest(job, data.table("ods", entrant -> "whole"), one, many);
    }
}
