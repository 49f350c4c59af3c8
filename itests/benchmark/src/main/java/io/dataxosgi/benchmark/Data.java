package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.MixedRows;
import io.dataxosgi.testkit.server.DatabaseServer;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The rows of each shape in PostgreSQL and in files, and the places there that they are moved to. */
final class Data {
    static final String CSV = "csv null '" + MixedRows.NULL + "'";

    private static final String CHECKSUM = "select count(*), sum(hashtextextended(t::text, 0)) from %s t";

    final Shape mixed;

    private final Shell shell;
    private final String psql;
    private final Set<Shape> filled = new HashSet<>();
    private final Map<String, String> answers = new HashMap<>();

    Data(Shell shell, long rows, DatabaseServer postgresql) throws IOException {
        this.shell = shell;
        this.mixed = Shape.mixed(rows);
        this.psql = Shell.quote(postgresql.program("psql")) + " --no-psqlrc -qAt -c ";
        MixedRows.writeCsv(shell.folder().resolve(mixed.file(0)), 1, rows / 2, false);
        MixedRows.writeCsv(shell.folder().resolve(mixed.file(1)), rows / 2 + 1, rows - rows / 2, false);
        fill(mixed);
    }

    /** Only the jobs that need a shape pay for it. */
    Shape fill(Shape shape) {
        if (!filled.add(shape)) {
            return shape;
        }
        query("create table %s (%s); create table %s (like %1$s)"
                .formatted(shape.name(), shape.definition(), shape.target()));
        if (shape.values().isEmpty()) {
            shell.run(loadCsv(shape, shape.name()));
        } else {
            query("insert into %s select %s from generate_series(1::bigint, %d) id"
                    .formatted(shape.name(), shape.values(), shape.rows()));
            shell.run(Shell.both(i -> psql(
                    "\\copy " + shape.half(i, shape.list((name, type) -> name)) + " to " + shape.file(i) + " " + CSV)));
        }
        query("alter table " + shape.name() + " add primary key (id)");
        query("vacuum analyze " + shape.name());
        return shape;
    }

    /** The mixed rows as one file with a header. Returns its name. */
    String wholeFile() {
        String header = mixed.list((name, type) -> name).replace(" ", "");
        shell.run("[ -f whole.csv ] || { echo " + header + "; cat source-?.csv; } > whole.csv");
        return "whole.csv";
    }

    String psql(String sql) {
        return psql + Shell.quote(sql);
    }

    String query(String sql) {
        return shell.run(psql(sql));
    }

    String loadCsv(Shape shape, String table) {
        return Shell.both(i -> psql("\\copy " + table + " from " + shape.file(i) + " " + CSV));
    }

    /** Two streams of a query into the folder {@code out}. */
    String export(IntFunction<String> query, String format) {
        return Shell.both(i -> psql("\\copy " + query.apply(i) + " to out/" + i + " " + format));
    }

    Entrant binaryPipes(Shape shape, String table) {
        return Entrant.tool(
                "binary COPY pipes",
                Shell.both(i -> psql("copy " + shape.half(i, "*") + " to stdout (format binary)") + " | "
                        + psql("copy " + table + " from stdin (format binary)")));
    }

    /** A table that is to hold the rows of another, or of a query in parentheses. Those never change. */
    Contest.Target table(String name, Function<Entrant, String> rows) {
        Runnable reset = () -> {
            query("truncate " + name);
            query("checkpoint");
        };
        return new Contest.Target(reset, (entrant, values) -> {
            String question = values ? CHECKSUM : "select count(*) from %s t";
            String expected = answers.computeIfAbsent(question.formatted(rows.apply(entrant)), this::query);
            entrant.expect(query(question.formatted(name)), expected);
        });
    }

    Contest.Target table(Shape shape) {
        return table(shape.target(), entrant -> shape.name());
    }

    /** The folder {@code out}, with CSV. */
    Contest.Target files(Shape shape) {
        return files(shape, shape.name(), "cat out/* | wc -l", loadFiles(shape.target(), CSV));
    }

    /**
     * The folder {@code out}. A tool's files have its own spelling, so they are only counted.
     *
     * @param count the script that prints how many rows the files hold
     * @param load the script that loads them into the shape's target, where their values are checked
     */
    Contest.Target files(Shape shape, String rows, String count, String load) {
        Contest.Target loaded = table(shape.target(), entrant -> rows);
        return new Contest.Target(() -> shell.run("rm -rf out; mkdir out; sync"), (entrant, values) -> {
            entrant.expect(shell.run(count), Long.toString(shape.rows()));
            if (values && entrant.role() != Entrant.Role.NATIVE) {
                loaded.reset().run();
                shell.run(load);
                loaded.check().accept(entrant, true);
            }
        });
    }

    String loadFiles(String table, String format) {
        return "printf '%s\\n' out/* | xargs -P 2 -I FILE " + psql("\\copy " + table + " from FILE " + format);
    }

    /** For a job that keeps no rows, so that only its summary can tell how many it moved. */
    Contest.Target nowhere(long moved) {
        return new Contest.Target(() -> {}, (entrant, values) -> {
            String count = shell.run("sed -n 's/^读出记录总数 *: *//p' " + Entrant.OUTPUT);
            entrant.expect(count, Long.toString(moved));
        });
    }
}
