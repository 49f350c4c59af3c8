package io.dataxosgi.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The jobs that the peers do too. */
final class CoreContests extends Contests {
    private static final int STREAM_FACTOR = 5;

    CoreContests(Stage stage) {
        super(stage);
    }

    @Override
    void addTo(Map<String, Contest.SetUp> all) {
        all.put("Ten rows", job -> stream(job, 5));
        Entrant load = Entrant.tool("psql \\copy", data.loadCsv(mixed, mixed.target()));
        all.put("CSV → PostgreSQL", job -> againstPeers(job, data.table(mixed), csv, target, load));
        all.put(
                "PostgreSQL → PostgreSQL",
                job -> againstPeers(job, data.table(mixed), source, target, data.binaryPipes(mixed, mixed.target())));
        Entrant export = Entrant.tool("psql \\copy", data.export(i -> mixed.half(i, "*"), Data.CSV));
        all.put("PostgreSQL → CSV", job -> againstPeers(job, data.files(mixed), source, jobs.toCsv(), export));
        all.put("PostgreSQL → MariaDB", this::toMariadb);
        all.put("MariaDB → PostgreSQL", this::fromMariadb);
        all.put(
                "CSV → CSV",
                job -> againstPeers(
                        job,
                        data.files(mixed),
                        csv,
                        jobs.toCsv(),
                        Duck.find().copy("from " + Duck.csv(mixed), Duck.CSV)));
        long streamed = STREAM_FACTOR * mixed.rows();
        all.put(
                "Stream → stream",
                job -> stream(String.format(Locale.ROOT, "%s, %,d rows", job, streamed), streamed / 2));
    }

    private Contest againstPeers(
            String job, Contest.Target rows, Jobs.Plugin reader, Jobs.Plugin writer, Entrant... tools) {
        List<Entrant> entrants = new ArrayList<>(List.of(tools));
        entrants.add(jobs.ours(reader, writer));
        entrants.addAll(jobs.peers(reader, writer));
        return new Contest(job, rows, entrants);
    }

    private Contest toMariadb(String job) throws IOException {
        MysqlData mariadb = stage.mariadb();
        String columns = "\"column\": [\"" + MysqlData.COLUMNS.replace(", ", "\", \"") + "\"],";
        return againstPeers(
                job,
                mariadb.target(),
                jobs.postgresql("reader", mixed.name(), Jobs.SPLIT + columns),
                Jobs.mysql(mariadb, "writer", "target", ""),
                Entrant.tool("LOAD DATA", Shell.both(i -> mariadb.loadData("tabs-" + i, "target"))));
    }

    /** Addax cannot put MariaDB's boolean, a tinyint, into one of PostgreSQL. */
    private Contest fromMariadb(String job) throws IOException {
        Jobs.Plugin reader = Jobs.mysql(stage.mariadb(), "reader", "source", Jobs.SPLIT);
        return againstPeers(job, data.table(mixed), reader, target).without("Addax");
    }

    /** Addax's writer takes no rows unless it prints them. */
    private Contest stream(String job, long rowsEach) {
        Jobs.Plugin reader = Jobs.plugin("streamreader", """
                "sliceRecordCount": %d, "column": [{"type": "long", "value": "1234567"}, {"type": "string", "value": "a short text"},
                {"type": "double", "value": "0.5"}, {"type": "bool", "value": "true"}]""".formatted(rowsEach));
        Jobs.Plugin writer = Jobs.plugin("streamwriter", "\"print\": false");
        List<Entrant> entrants = new ArrayList<>(List.of(jobs.classic(reader, writer)));
        entrants.addAll(jobs.peers(reader, writer));
        return new Contest(job, data.nowhere(2 * rowsEach), entrants).without("Addax");
    }
}
