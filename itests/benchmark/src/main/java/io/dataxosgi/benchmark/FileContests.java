package io.dataxosgi.benchmark;

import java.io.IOException;
import java.util.Map;

/** Formats and transformers against DuckDB, and tables of other shapes. */
final class FileContests extends Contests {
    /** Has COPY take each line as it is. */
    static final String AS_LINES = "(format csv, quote e'\\x01', delimiter e'\\x02')";

    private static final int WIDE_COLUMNS = 200;

    FileContests(Stage stage) {
        super(stage);
    }

    @Override
    void addTo(Map<String, Contest.SetUp> all) {
        all.put("dx_substr and dx_digest", this::transformers);
        all.put("select", this::select);
        all.put("CSV → Parquet", this::toParquet);
        all.put("Parquet → CSV", this::fromParquet);
        all.put("JSON Lines → CSV", this::fromJsonLines);
        addShape("Narrow", Shape.narrow(mixed.rows()), all);
        addShape("200 columns", Shape.wide("wide", mixed.rows() / 10, WIDE_COLUMNS), all);
        addShape("Long text", Shape.longText(mixed.rows()), all);
        addShape("Chinese", Shape.chinese(mixed.rows()), all);
    }

    private void addShape(String name, Shape shape, Map<String, Contest.SetUp> all) {
        all.put(
                name + ": to PostgreSQL",
                job -> new Contest(
                        job,
                        data.table(data.fill(shape)),
                        Entrant.tool("psql \\copy", data.loadCsv(shape, shape.target())),
                        jobs.ours(jobs.csv(shape), jobs.postgresql("writer", shape.target(), ""))));
        all.put(
                name + ": from PostgreSQL",
                job -> new Contest(
                        job,
                        data.files(data.fill(shape)),
                        Entrant.tool("psql \\copy", data.export(i -> shape.half(i, "*"), Data.CSV)),
                        jobs.ours(jobs.postgresql("reader", shape.name(), Jobs.SPLIT), jobs.toCsv())));
        all.put(
                name + ": between files",
                job -> new Contest(
                        job,
                        data.files(data.fill(shape)),
                        Duck.find().copy("from " + Duck.csv(shape), Duck.CSV),
                        jobs.ours(jobs.csv(shape), jobs.toCsv())));
    }

    private Contest transformers(String job) throws IOException {
        String transformers = """
                {"name": "dx_substr", "parameter": {"columnIndex": 9, "paras": ["0", "10"]}},
                {"name": "dx_digest", "parameter": {"columnIndex": 8, "paras": ["md5", "toLowerCase"]}}""";
        String changed = "select "
                + mixed.list((name, type) -> switch (name) {
                    case "note" -> "substr(note, 1, 10)";
                    case "code" -> "md5(coalesce(code, ''))";
                    default -> name;
                })
                + " from ";
        return new Contest(
                job,
                data.files(
                        mixed,
                        "(" + changed + "source)",
                        "cat out/* | wc -l",
                        data.loadFiles(mixed.target(), Data.CSV)),
                Duck.find().copy(changed + Duck.csv(mixed), Duck.CSV),
                jobs.command(Jobs.OURS, "run " + jobs.file("", transformers, jobs.csv(mixed), jobs.toCsv())));
    }

    /** Five columns are computed, in words that PostgreSQL has too, and the others pass. */
    private Contest select(String job) {

        String columns = mixed.list((name, type) -> switch (name) {
            case "quantity" -> "quantity + 1 AS quantity";
            case "region" -> "coalesce(region, 0) AS region";
            case "flag" -> "quantity > 50 AS flag";
            case "code" -> "lower(code) AS code";
            case "note" -> "substr(note, 1, 10) AS note";
            default -> name;
        });
        String select = "{\"name\": \"select\", \"parameter\": {\"columns\": [\"%s\"]}}"
                .formatted(columns.replaceAll(", (?=[a-z])", "\", \""));
        Contest.Target plain = data.files(mixed);
        Contest.Target changed = data.files(
                mixed,
                "(select " + columns + " from source)",
                "cat out/* | wc -l",
                data.loadFiles(mixed.target(), Data.CSV));

        return new Contest(
                job,
                new Contest.Target(
                        plain.reset(),
                        (entrant, values) -> (entrant.name().equals(job) ? changed : plain)
                                .check()
                                .accept(entrant, values)),
                jobs.ours("no transformer", "", jobs.csv(mixed), jobs.toCsv()),
                jobs.command(job, "run " + jobs.file("", select, jobs.namedCsv(mixed), jobs.toCsv())));
    }

    /** DuckDB reads the files back. */
    private Contest toParquet(String job) throws IOException {
        Duck duck = Duck.find();
        String load = duck.command("copy (from read_parquet('out/*')) to 'back.csv' (" + Duck.CSV + ")") + "; "
                + data.psql("\\copy " + mixed.target() + " from back.csv " + Data.CSV) + "; rm back.csv";
        return new Contest(
                job,
                data.files(mixed, mixed.name(), duck.command("select count(*) from read_parquet('out/*')"), load),
                duck.copy("from " + Duck.csv(mixed), "format parquet"),
                jobs.ours(
                        jobs.csv(mixed),
                        jobs.toFiles("parquet", Jobs.hiveColumns() + "\"parquetUtcTimestamp\": true,")));
    }

    private Contest fromParquet(String job) throws IOException {
        Duck duck = Duck.find();
        stage.shell.run(duck.command("copy (from " + Duck.csv(mixed) + ") to 'rows.parquet'"));
        return new Contest(
                job,
                data.files(mixed),
                duck.copy("from 'rows.parquet'", Duck.CSV),
                jobs.ours(jobs.fromFile("rows.parquet", "parquet", "\"*\""), jobs.toCsv()));
    }

    private Contest fromJsonLines(String job) throws IOException {
        data.query("\\copy (select row_to_json(t) from source t) to rows.jsonl " + AS_LINES);
        String columns = mixed.list(
                (name, type) -> "{\"name\": \"%s\", \"type\": \"%s\"}".formatted(name, Shape.dataxType(type)));
        String read = "from read_json('rows.jsonl', format = 'newline_delimited', " + Duck.columns(mixed) + ")";
        return new Contest(
                job,
                data.files(mixed),
                Duck.find().copy(read, Duck.CSV),
                jobs.ours(jobs.fromFile("rows.jsonl", "jsonl", columns), jobs.toCsv()));
    }
}
