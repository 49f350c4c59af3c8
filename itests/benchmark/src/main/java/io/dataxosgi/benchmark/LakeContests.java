package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.server.ObjectStore;
import java.io.IOException;
import java.util.Map;

/** Partitions, an object store, and the formats that DuckDB has only as extensions. */
final class LakeContests extends Contests {
    /** Near the most that a sheet holds. */
    private static final long SHEET_ROWS = 1_000_000;

    private static final int PARTITIONS = 10_000;

    LakeContests(Stage stage) {
        super(stage);
    }

    @Override
    void addTo(Map<String, Contest.SetUp> all) {
        all.put("Lake: PostgreSQL → S3, 31 partitions", job -> toBucket(job, 31));
        all.put("Lake: PostgreSQL → S3, 365 partitions", job -> toBucket(job, 365));
        all.put("Lake: partitions in any order", this::manyPartitions);
        all.put("Lake: PostgreSQL → Avro", this::toAvro);
        all.put("Lake: Avro → CSV", this::fromAvro);
        all.put("Lake: a workbook → PostgreSQL", this::fromWorkbook);
    }

    /** The rows of all partitions come mixed, which is the worst order. */
    private Contest toBucket(String job, int partitions) throws IOException {
        ObjectStore store = ObjectStore.start();
        stage.keep(store);
        String place =
                """
                "path": "s3://%s/rows", "endpoint": "%s", "accessId": "%s", "accessKey": "%s", "fileFormat": "parquet",
                """.formatted(ObjectStore.BUCKET, store.endpoint(), ObjectStore.ACCESS_ID, ObjectStore.ACCESS_KEY);
        String names = mixed.list((name, type) -> '"' + name + '"');
        String columns = "\"column\": [" + names + ", \"mod(id, " + partitions + ") as part\"],";
        Jobs.Plugin writer = Jobs.plugin("filewriter", place + """
                "fileName": "rows", "writeMode": "replace", "compress": "snappy", "partitionBy": ["part"]""");
        return againstCsv(
                job,
                jobs.ours("Parquet on S3", "", jobs.postgresql("reader", mixed.name(), Jobs.SPLIT + columns), writer),
                Jobs.plugin("filereader", place + "\"column\": [" + names + "]"));
    }

    private Contest toAvro(String job) {
        Entrant ours = jobs.ours("Avro", "", source, jobs.toFiles("avro", ""));
        return againstCsv(job, ours, jobs.fromFile("out", "avro", "\"*\""));
    }

    /** What the entrant has written is checked by loading it. */
    private Contest againstCsv(String job, Entrant ours, Jobs.Plugin written) {
        Entrant back = jobs.ours(written, target);
        Contest.Target files = new Contest.Target(data.files(mixed).reset(), (entrant, values) -> {
            if (entrant.name().equals(ours.name())) {
                data.table(mixed).reset().run();
                stage.shell.run(back.script());
                data.table(mixed).check().accept(entrant, values);
            } else {
                data.files(mixed).check().accept(entrant, values);
            }
        });
        return new Contest(job, files, jobs.ours("CSV", "", source, jobs.toCsv()), ours);
    }

    private Contest manyPartitions(String job) throws IOException {
        Duck duck = Duck.find();
        stage.shell.run(duck.command("copy (select *, id * 7919 %% %d as part from %s) to 'parts.parquet'"
                .formatted(PARTITIONS, Duck.csv(mixed))));
        String count = duck.command("select count(*) from read_parquet('out/*/*', hive_partitioning = true)"
                + " where id * 7919 % " + PARTITIONS + " = part");
        return new Contest(
                job,
                new Contest.Target(
                        data.files(mixed).reset(),
                        (entrant, values) -> entrant.expect(stage.shell.run(count), Long.toString(mixed.rows()))),
                Entrant.tool(
                        "DuckDB",
                        duck.command(
                                "copy (from 'parts.parquet' order by part) to 'out' (format parquet, partition_by part, overwrite_or_ignore)")),
                jobs.ours(
                        jobs.fromFile("parts.parquet", "parquet", "\"*\""),
                        jobs.toFiles("parquet", "\"compress\": \"snappy\", \"partitionBy\": [\"part\"],")));
    }

    private Contest fromAvro(String job) {
        for (String format : new String[] {"parquet", "avro"}) {
            stage.shell.run(
                    "rm -rf out; " + jobs.ours(source, jobs.toFiles(format, "")).script() + "; mv out rows-" + format);
        }
        return new Contest(
                job,
                data.files(mixed),
                jobs.ours("Parquet", "", jobs.fromFile("rows-parquet", "parquet", "\"*\""), jobs.toCsv()),
                jobs.ours("Avro", "", jobs.fromFile("rows-avro", "avro", "\"*\""), jobs.toCsv()));
    }

    /** Excel keeps 15 digits of a number and three of a second. */
    private Contest fromWorkbook(String job) {
        String values = mixed.list((name, type) -> switch (name) {
            case "ratio" -> "ratio::numeric(15, 6)::float8 as ratio";
            case "stamp" -> "stamp::timestamp(0) as stamp";
            default -> name;
        });
        data.query("create table sheet as select " + values + " from " + mixed.name() + " where id <= " + SHEET_ROWS);
        String address = jobs.postgresqlAddress();
        String load = " " + address + " --append --to-table " + mixed.target();
        for (String file : new String[] {"sheet.csv", "sheet.xlsx"}) {
            stage.shell.run(jobs.datax() + " copy " + address + " " + file + " --table sheet");
        }
        return new Contest(
                job,
                data.table(mixed.target(), entrant -> "sheet"),
                jobs.command("CSV", "copy sheet.csv" + load),
                jobs.command("xlsx", "copy sheet.xlsx" + load));
    }
}
