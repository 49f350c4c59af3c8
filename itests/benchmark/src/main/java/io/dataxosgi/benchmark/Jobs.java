package io.dataxosgi.benchmark;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.testkit.server.DatabaseServer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes job files, and the commands that run them with our engine and with the peers. */
final class Jobs {

    static final String OURS = "DataX OSGi";
    static final String SPLIT = "\"splitPk\": \"id\",";
    static final String LENIENT = "\"errorLimit\": {\"percentage\": 0.02},";
    static final String PEERS_CORE = "\"core\": {\"container\": {\"job\": {\"sleepInterval\": 50}}}, ";

    private static final String ADDAX_JVM = " -j '-XX:-UseZGC -XX:+UseParallelGC -Xms1g -Xmx1g' ";

    private static final String HIVE_COLUMNS = "id bigint, quantity int, region int, amount decimal(12,2),"
            + " ratio double, day date, stamp timestamp, flag boolean, code string, note string";

    /** The programs, which differ in how they want a connection written. */
    enum Engine {
        OURS,
        DATAX,
        ADDAX
    }

    /** A reader or a writer. */
    interface Plugin {
        String json(Engine engine);
    }

    private final Options options;
    private final Shell shell;
    private final DatabaseServer postgresql;

    private int files;

    Jobs(Options options, Shell shell, DatabaseServer postgresql) {
        this.options = options;
        this.shell = shell;
        this.postgresql = postgresql;
    }

    static Plugin plugin(String name, String members) {
        return engine -> entry(name, members);
    }

    private static String entry(String name, String members) {
        return "{\"name\": \"%s\", \"parameter\": {%s}}".formatted(name, members);
    }

    Plugin csv(Shape shape) {
        return csv(shape, shape.name() + "-?.csv");
    }

    /** Its columns have names too, which DataX does not know. */
    Plugin namedCsv(Shape shape) {
        return engine -> Pattern.compile("\"index\": (\\d+)")
                .matcher(csv(shape).json(engine))
                .replaceAll(index -> "$0, \"name\": \""
                        + shape.columns().get(Integer.parseInt(index.group(1))).split(" ")[0] + '"');
    }

    Plugin csv(Shape shape, String pattern) {
        String members = "\"path\": [\"%s\"], \"fieldDelimiter\": \",\", \"nullFormat\": \"\\\\N\", \"column\": "
                .formatted(shell.folder().resolve(pattern));
        return engine -> entry(
                "txtfilereader",
                members
                        + IntStream.range(0, shape.columns().size())
                                .mapToObj(index -> textColumn(
                                        engine,
                                        index,
                                        shape.columns().get(index).split(" ", 2)[1]))
                                .collect(joining(", ", "[", "]")));
    }

    /** Without a format, the peers try one after another on each date. */
    private static String textColumn(Engine engine, int index, String type) {
        String format = engine == Engine.OURS || !Shape.dataxType(type).equals("date")
                ? ""
                : ", \"format\": \"yyyy-MM-dd" + (type.equals("date") ? "" : " HH:mm:ss") + "\"";
        return "{\"index\": %d, \"type\": \"%s\"%s}".formatted(index, Shape.dataxType(type), format);
    }

    Plugin fromFile(String name, String format, String columns) {
        return plugin(
                "filereader",
                "\"path\": [\"%s\"], \"fileFormat\": \"%s\", \"column\": [%s]"
                        .formatted(shell.folder().resolve(name), format, columns));
    }

    Plugin toFiles(String format, String members) {
        return plugin(
                "filewriter",
                "%s \"path\": \"%s\", \"fileName\": \"rows\", \"writeMode\": \"truncate\", \"fileFormat\": \"%s\""
                        .formatted(members, shell.folder().resolve("out"), format));
    }

    Plugin toCsv() {
        return plugin("txtfilewriter", """
                "path": "%s", "fileName": "rows", "writeMode": "truncate", "fileFormat": "csv", "nullFormat": "\\\\N\"""".formatted(shell.folder().resolve("out")));
    }

    /** Writes ORC or Parquet with Snappy to a folder that exists. */
    Plugin toHive(String type, String folder) {
        return hive("hdfswriter", type, folder, hiveColumns() + "\"fileName\": \"rows\", \"writeMode\": \"truncate\"");
    }

    /** The members that declare the mixed rows, packed with Snappy. They end with a comma. */
    static String hiveColumns() {
        return Stream.of(HIVE_COLUMNS.split(", "))
                .map(column -> "{\"name\": \"%s\", \"type\": \"%s\"}".formatted((Object[]) column.split(" ")))
                .collect(joining(", ", "\"compress\": \"snappy\", \"column\": [", "],"));
    }

    Plugin fromHive(String type, String folder) {
        return hive("hdfsreader", type, folder, "\"column\": [\"*\"]");
    }

    private Plugin hive(String name, String type, String folder, String members) {
        return plugin(
                name,
                "\"defaultFS\": \"file:///\", \"path\": \"%s\", \"fileType\": \"%s\", \"parquetUtcTimestamp\": true, %s"
                        .formatted(shell.folder().resolve(folder), type, members));
    }

    /** Further members end with a comma. */
    Plugin postgresql(String role, String table, String members) {
        return database("postgresql", role, postgresql, "?reWriteBatchedInserts=true&tcpNoDelay=true", table, members);
    }

    /** The address of PostgreSQL, as {@code copy} takes it. */
    String postgresqlAddress() {
        return Shell.quote(
                postgresql.jdbcUrl() + "?user=" + postgresql.username() + "&password=" + postgresql.password());
    }

    static Plugin mysql(MysqlData data, String role, String table, String members) {
        return database("mysql", role, data.server, "?characterEncoding=UTF-8&useSSL=false", table, members);
    }

    private static Plugin database(
            String product, String role, DatabaseServer server, String tuning, String table, String members) {
        String columns = members.contains("\"column\"") ? "" : "\"column\": [\"*\"],";
        String login = "\"username\": \"%s\", \"password\": \"%s\",".formatted(server.username(), server.password());
        return engine -> {
            String url = '"' + server.jdbcUrl() + (engine == Engine.OURS ? "" : tuning) + '"';
            String entry = "{\"jdbcUrl\": %s, \"table\": [\"%s\"]}"
                    .formatted(engine == Engine.DATAX && role.equals("reader") ? "[" + url + "]" : url, table);
            String connection = engine == Engine.ADDAX ? entry : "[" + entry + "]";
            return entry(product + role, members + columns + login + " \"connection\": " + connection);
        };
    }

    /** Further settings end with a comma. */
    Entrant ours(String name, String settings, Plugin reader, Plugin writer) {
        return command(name, "run " + file(settings, "", reader, writer));
    }

    /** Takes the arguments of {@code bin/datax}. */
    Entrant command(String name, String arguments) {
        return new Entrant(Entrant.Role.OURS, name, datax() + " " + arguments);
    }

    /** Starts as DataX's jobs do, and ends with their summary. */
    Entrant classic(Plugin reader, Plugin writer) {
        return new Entrant(Entrant.Role.OURS, OURS, launcher("home") + " " + file("", "", reader, writer));
    }

    String datax() {
        return Shell.quote(options.path("home").orElseThrow().resolve("bin/datax"));
    }

    /** Writes a job of ours, and returns the file's name. */
    String file(String settings, String transformers, Plugin reader, Plugin writer) {
        return save(Engine.OURS, settings, transformers, reader, writer);
    }

    /** Follows each entrant of ours with the same job on another release, if its installation is given. */
    Contest withEarlier(Contest contest) {
        List<Entrant> entrants = new ArrayList<>();
        for (Entrant entrant : contest.entrants()) {
            entrants.add(entrant);
            if (entrant.role() == Entrant.Role.OURS && options.path("earlier").isPresent()) {
                entrants.add(new Entrant(
                        Entrant.Role.EARLIER,
                        entrant.name() + ", earlier release",
                        entrant.script()
                                .replace(
                                        options.path("home").orElseThrow() + "/",
                                        options.path("earlier").orElseThrow() + "/")));
            }
        }
        return new Contest(contest.job(), contest.target(), entrants);
    }

    private String launcher(String installation) {
        return "python3 " + Shell.quote(options.path(installation).orElseThrow().resolve("bin/datax.py"));
    }

    Entrant ours(Plugin reader, Plugin writer) {
        return ours(OURS, "", reader, writer);
    }

    /** Those whose installations are given. */
    List<Entrant> peers(Plugin reader, Plugin writer) {
        List<Entrant> peers = new ArrayList<>();
        String java8 = options.path("java8")
                .map(home -> "PATH=" + Shell.quote(home.resolve("bin")) + ":$PATH ")
                .orElse("");
        options.path("datax").ifPresent(home -> {
            String script = java8 + launcher("datax") + " " + save(Engine.DATAX, "", "", reader, writer);
            peers.add(new Entrant(Entrant.Role.PEER, "DataX", script));
        });
        options.path("addax").ifPresent(home -> {
            String addax = "bash " + Shell.quote(home.resolve("bin/addax.sh")) + ADDAX_JVM;
            peers.add(new Entrant(Entrant.Role.PEER, "Addax", addax + save(Engine.ADDAX, "", "", reader, writer)));
        });
        return peers;
    }

    private String save(Engine engine, String settings, String transformers, Plugin reader, Plugin writer) {
        String content = "{\"reader\": %s, \"writer\": %s%s}"
                .formatted(
                        reader.json(engine),
                        writer.json(engine),
                        transformers.isEmpty() ? "" : ", \"transformer\": [" + transformers + "]");
        String job = "\"job\": {\"setting\": {%s \"speed\": {\"channel\": 2}}, \"content\": %s}"
                .formatted(settings, engine == Engine.ADDAX ? content : "[" + content + "]");
        return shell.save("job-" + ++files + ".json", "{" + (engine == Engine.OURS ? "" : PEERS_CORE) + job + "}");
    }
}
