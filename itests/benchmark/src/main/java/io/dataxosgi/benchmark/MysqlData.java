package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.MixedRows;
import io.dataxosgi.testkit.server.DatabaseServer;
import java.io.IOException;
import java.util.function.Function;

/** The mixed rows in MariaDB or MySQL, as the table {@code source}, beside an empty {@code target}. */
final class MysqlData {
    /** The peers and LOAD DATA cannot put a boolean into a tinyint. */
    static final String COLUMNS = "id, quantity, region, amount, ratio, day, stamp, flag::int, code, note";

    private static final String CHECKSUM =
            "select count(*), sum(crc32(json_array(id, quantity, region, amount, ratio, day, stamp, flag, code, note))) from ";

    final DatabaseServer server;

    private final Shell shell;
    private final String client;

    MysqlData(Shell shell, Data data, DatabaseServer server) throws IOException {
        this.shell = shell;
        this.server = server;
        String login = " -h %s -P %d -u %s ".formatted(server.host(), server.port(), server.username());
        client = "MYSQL_PWD=" + Shell.quote(server.password()) + " " + Shell.quote(server.program("mariadb"))
                + " --no-defaults --local-infile --default-character-set=utf8mb4 --quick -N" + login + server.database()
                + " -e ";
        shell.run(Shell.both(i -> data.psql("\\copy " + data.mixed.half(i, COLUMNS) + " to tabs-" + i)));
        query("set global local_infile = 1; create table source (%1$s, primary key (id)); create table target (%1$s)"
                .formatted(MixedRows.MYSQL_COLUMNS));
        shell.run(Shell.both(i -> loadData("tabs-" + i, "source")));
        query("analyze table source");
    }

    String command(String sql) {
        return client + Shell.quote(sql);
    }

    String query(String sql) {
        return shell.run(command(sql));
    }

    String loadData(String file, String table) {
        return command("load data local infile '" + file + "' into table " + table + " character set utf8mb4");
    }

    /** A table that is to hold the rows of {@code source} that meet a condition. */
    Contest.Target table(String name, Function<Entrant, String> condition) {
        return new Contest.Target(() -> shell.run(command("truncate " + name) + "; sync"), (entrant, values) -> {
            String question = values ? CHECKSUM : "select count(*) from ";
            entrant.expect(query(question + name), query(question + "source where " + condition.apply(entrant)));
        });
    }

    Contest.Target target() {
        return table("target", entrant -> "true");
    }
}
