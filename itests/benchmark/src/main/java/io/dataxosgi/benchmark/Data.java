package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.MixedRows;
import io.dataxosgi.testkit.server.DatabaseServer;
import java.io.IOException;
import java.util.function.Function;

/** The same rows as two CSV files and as a table {@code source} in each server, and the places that they are moved to. */
final class Data {
    static final String CSV = "csv null '" + MixedRows.NULL + "'";

    private static final String CHECKSUM = "select count(*), sum(hash_record_extended(t, 0)) from %s t";
    private static final String MARIADB_CHECKSUM =
            "select count(*), sum(crc32(json_array(id, quantity, region, amount, ratio, day, stamp, flag, code, note))) from ";

    private final Shell shell;
    private final long rows;
    private final String psql;
    private final String mariadb;
    private boolean inMariadb;

    Data(Shell shell, long rows, DatabaseServer postgresql, DatabaseServer mariadb) throws IOException {
        this.shell = shell;
        this.rows = rows;
        this.psql = Shell.quote(postgresql.program("psql")) + " --no-psqlrc -qAt -c ";
        String login = " -h %s -P %d -u %s ".formatted(mariadb.host(), mariadb.port(), mariadb.username());
        this.mariadb = Shell.quote(mariadb.program("mariadb"))
                + " --no-defaults --local-infile --default-character-set=utf8mb4 -N" + login + mariadb.database()
                + " -e ";
        MixedRows.writeCsv(shell.folder().resolve("part-0.csv"), 1, rows / 2, false);
        MixedRows.writeCsv(shell.folder().resolve("part-1.csv"), rows / 2 + 1, rows - rows / 2, false);
        query("create table source (" + MixedRows.POSTGRESQL_COLUMNS + "); create table target (like source)");
        shell.run(loadCsv("source"));
        query("alter table source add primary key (id)");
        query("vacuum analyze source");
    }

    String psql(String sql) {
        return psql + Shell.quote(sql);
    }

    String query(String sql) {
        return shell.run(psql(sql));
    }

    /** The query for one of two streams. */
    String half(int index, String columns) {
        return "(select " + columns + " from source where id " + (index == 0 ? "<= " : "> ") + rows / 2 + ")";
    }

    String loadCsv(String table) {
        return Shell.both(i -> psql("\\copy " + table + " from part-" + i + ".csv " + CSV));
    }

    String loadData(String table) {
        return Shell.both(i -> mariadb
                + Shell.quote(
                        "load data local infile 'tabs-" + i + "' into table " + table + " character set utf8mb4"));
    }

    /** Only the jobs that need it pay for this. */
    void fillMariadb() {
        if (!inMariadb) {
            inMariadb = true;
            shell.run(Shell.both(i -> psql("\\copy " + half(i, Jobs.COLUMNS_FOR_MARIADB) + " to tabs-" + i)));
            inMariadb("create table source (%1$s, primary key (id)); create table target (%1$s)"
                    .formatted(MixedRows.MYSQL_COLUMNS));
            shell.run(loadData("source"));
            inMariadb("analyze table source");
        }
    }

    String inMariadb(String sql) {
        return shell.run(mariadb + Shell.quote(sql));
    }

    /** A table of PostgreSQL that is to hold the rows of {@code source} that meet a condition. */
    Contest.Target table(String name, Function<Entrant, String> condition) {
        Runnable reset = () -> {
            query("truncate " + name);
            query("checkpoint");
        };
        return new Contest.Target(reset, (entrant, values) -> {
            String question = values ? CHECKSUM : "select count(*) from %s t";
            String expected = query(question.formatted("source") + " where " + condition.apply(entrant));
            expect(entrant, query(question.formatted(name)), expected);
        });
    }

    Contest.Target table(String name) {
        return table(name, entrant -> "true");
    }

    Contest.Target mariadbTable(String name, Function<Entrant, String> condition) {
        Runnable reset = () -> {
            fillMariadb();
            inMariadb("truncate " + name);
            shell.run("sync");
        };
        return new Contest.Target(reset, (entrant, values) -> {
            String question = values ? MARIADB_CHECKSUM : "select count(*) from ";
            expect(
                    entrant,
                    inMariadb(question + name),
                    inMariadb(question + "source where " + condition.apply(entrant)));
        });
    }

    /** The folder {@code out}. Its values are checked by loading them into a table. */
    Contest.Target files() {
        return new Contest.Target(() -> shell.run("rm -rf out; mkdir out; sync"), (entrant, values) -> {
            expect(entrant, shell.run("cat out/* | wc -l"), Long.toString(rows));
            if (values && entrant.role() == Entrant.Role.OURS) {
                query("truncate target");
                shell.run("printf '%s\\n' out/* | xargs -P 2 -I FILE " + psql("\\copy target from FILE " + CSV));
                table("target").check().accept(entrant, true);
            }
        });
    }

    /** For a job that keeps no rows, so that only its summary can tell how many it moved. */
    Contest.Target nowhere(long moved) {
        return new Contest.Target(() -> {}, (entrant, values) -> {
            String count = shell.run("sed -n 's/^读出记录总数 *: *//p' " + Entrant.OUTPUT);
            expect(entrant, count, Long.toString(moved));
        });
    }

    private static void expect(Entrant entrant, String found, String expected) {
        if (!found.equals(expected)) {
            throw new IllegalStateException(entrant.name() + " left " + found + ", not " + expected);
        }
    }
}
