package io.dataxosgi.kit.streamload;

import io.dataxosgi.kit.batch.BatchingTask;
import io.dataxosgi.kit.http.Http;
import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Login;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks the table, and runs the job's SQL on it. */
final class StreamLoadJob implements Writer.Job {
    static final Parameter<List<String>> PRE_SQL =
            Database.statements("preSql", "SQL to run before the first row. @table stands for the table.");
    static final Parameter<List<String>> POST_SQL = Database.statements(
                    "postSql", "SQL to run after the last row. @table stands for the table.")
            .changeable();
    private static final Pattern WITHOUT_MICROSECONDS = Pattern.compile("(?s)([0-2]|3\\.[0-2]|3\\.3\\.[0-4])\\b.*");

    private interface Work<T> {
        T run(SqlConnection connection) throws SQLException;
    }

    private final Product product;
    private final Config config;
    private final JobContext context;
    private final StreamLoadTable table;
    private final boolean replay;
    private final boolean speaksSql;

    /** A replay runs no script. */
    StreamLoadJob(Product product, Config config, JobContext context, boolean replay) {
        this.product = product;
        this.config = config;
        this.context = context;
        this.replay = replay;
        table = StreamLoadTable.of(config);
        try (StreamLoadClient client = new StreamLoadClient(product, config, 0, context)) {
            client.check();
        }
        speaksSql = connects();
        // The columns may be changed by these.
        if (statements(config, PRE_SQL).stream().noneMatch(sql -> sql.matches("(?is).*\\b(create|alter)\\b.*"))) {
            types(columns());
        } else if (!WriterParameters.isStar(config)) {
            List<String> columns = columns();
            check(columns, Collections.nCopies(columns.size(), ColumnType.UNKNOWN));
        }
    }

    /** A job that needs no SQL may run where only the HTTP ports can be reached. */
    private boolean connects() {
        try {
            return table.url()
                            .map(product.connector()::urlProblem)
                            .filter(Optional::isEmpty)
                            .isPresent()
                    && hasRow("SELECT 1", "cannot connect");
        } catch (JobException e) {
            if (needsSql(config)) {
                throw e;
            }
            context.logger().log(Level.INFO, "Going on without SQL: " + e.getMessage());
            return false;
        }
    }

    static boolean needsSql(Config config) {
        return WriterParameters.isStar(config)
                || !statements(config, PRE_SQL).isEmpty()
                || !statements(config, POST_SQL).isEmpty();
    }

    /** A table with a unique key keeps the last row, and Stream Load does not tell which tables have one. */
    @Override
    public boolean needsWholeSources() {
        return true;
    }

    @Override
    public boolean clearsTarget() {
        return SqlText.empties(script(PRE_SQL), table.quoted());
    }

    /** A table with a key keeps fewer rows than it was given, so only an empty one tells. */
    @Override
    public boolean holdsAtLeast(String label, long rows) {
        return rows == 0
                || !speaksSql
                || hasRow("SELECT 1 FROM " + table.quoted() + " LIMIT 1", "cannot read " + table);
    }

    private boolean hasRow(String query, String what) {
        return !with(StreamLoadTable.JDBC_URL, what, connection -> connection.texts(query))
                .isEmpty();
    }

    @Override
    public void prepare() {
        run(PRE_SQL);
    }

    @Override
    public List<Split> split(List<Split> sources) {
        List<String> columns = columns();
        List<State> types = types(columns).stream().map(ColumnType::state).toList();
        State state = State.EMPTY.with(StreamLoadTask.COLUMNS, columns).with(StreamLoadTask.TYPES, types);
        return Collections.nCopies(sources.size(), Split.of(state.with(StreamLoadTask.TASKS, sources.size())));
    }

    @Override
    public void post() {
        run(POST_SQL);
        context.note("Rows are in table " + table);
    }

    private List<String> columns() {
        List<String> columns = !WriterParameters.isStar(config)
                ? config.get(WriterParameters.COLUMN).stream()
                        .map(StreamLoadTable::bare)
                        .toList()
                : with(WriterParameters.COLUMN, "cannot list the columns of " + table, this::allColumns);
        for (Schema source : context.sourceSchemas()) {
            if (source.columns().size() != columns.size()) {
                throw BatchingTask.wrongWidth(
                        config, WriterParameters.COLUMN, source.columns().size(), columns.size(), "columns");
            }
        }
        return columns;
    }

    private List<ColumnType> types(List<String> columns) {
        Map<String, ColumnType> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (speaksSql) {
            known.putAll(with(StreamLoadTable.CONNECTION, "cannot list the columns of " + table, this::described));
        } else {
            try (StreamLoadClient client = new StreamLoadClient(product, config, 0, context)) {
                client.columnTypes().forEach((name, type) -> known.put(name, ColumnType.of(type, -1)));
            }
        }
        ColumnType other = known.isEmpty() ? ColumnType.UNTOLD : ColumnType.UNKNOWN;
        boolean plain = new StreamLoadFormat(product, config, columns).isPlain();
        List<ColumnType> types = columns.stream()
                .map(name -> plain ? known.getOrDefault(name, other) : ColumnType.UNKNOWN)
                .toList();
        check(columns, types);
        return types;
    }

    private List<String> allColumns(SqlConnection connection) throws SQLException {
        return Column.names(Catalog.columnsOf(connection.jdbc(), "SELECT * FROM " + table.quoted() + " LIMIT 0"));
    }

    private Map<String, ColumnType> described(SqlConnection connection) throws SQLException {
        int secondDigits = product.isStarRocks() ? secondDigits(connection) : 0;
        Map<String, ColumnType> types = new HashMap<>();
        connection
                .rows("SHOW COLUMNS FROM " + table.quoted(), 2)
                .forEach(row -> types.put(row.get(0), ColumnType.of(String.valueOf(row.get(1)), secondDigits)));
        return types;
    }

    /** Those of StarRocks's DATETIME; -1 if the server does not tell its version. */
    private static int secondDigits(SqlConnection connection) {
        try {
            Stream<String> versions =
                    connection.texts("SELECT current_version()").stream().map(String::valueOf);
            return versions.allMatch(WITHOUT_MICROSECONDS.asMatchPredicate()) ? 0 : 6;
        } catch (SQLException e) {
            return -1;
        }
    }

    /** Tells the engine the columns' names, and fails if one of them needs a time zone that the job does not name. */
    private void check(List<String> columns, List<ColumnType> types) {
        for (int index = 0; index < columns.size(); index++) {
            ColumnType type = types.get(index);
            Kind kind = type.kind() == Kind.NULL && type.told() ? Kind.TEXT : type.kind();
            context.checkColumn(index, columns.get(index), kind, type.scale());
            for (Schema source : context.sourceSchemas()) {
                Schema.Column from = source.columns().get(index);
                Kind to = type.kind() == Kind.TEXT || from.kind() != Kind.INSTANT ? Kind.TEXT : Kind.DATE_TIME;
                context.checkZone(from, to, table + "." + columns.get(index));
            }
        }
    }

    private void run(Parameter<List<String>> key) {
        if (script(key).isEmpty()) {
            return;
        }
        with(key, "a statement fails", connection -> {
            for (String sql : script(key)) {
                connection.execute(sql);
            }
            return true;
        });
    }

    private List<String> script(Parameter<List<String>> key) {
        List<String> given = replay ? List.of() : statements(config, key);
        return given.stream().map(sql -> sql.replace("@table", table.table())).toList();
    }

    private <T> T with(Parameter<?> culprit, String what, Work<T> work) {
        Properties login = new Properties();
        login.setProperty("user", config.get(StreamLoadClient.USERNAME));
        login.setProperty("password", config.find(Database.PASSWORD).orElse(""));
        JdbcUrl url = table.url().orElseThrow();
        try (SqlConnection opened =
                        product.connector().connect(new Login(url, login, Session.Purpose.CHANGE, config, context));
                Context.Registration cancellation = context.onCancel(opened::abort)) {
            Connection connection = opened.jdbc();
            if (connection.getCatalog().isEmpty()) {
                connection.setCatalog(StreamLoadTable.bare(table.database()));
            }
            return work.run(opened);
        } catch (SQLException e) {
            // The driver may quote the URL.
            String cause = Http.brief(String.valueOf(e.getMessage()).replaceAll("jdbc:\\S+", "the URL"));
            throw config.error(culprit, what + " on " + url + ": " + cause + "; correct it");
        }
    }

    private static List<String> statements(Config config, Parameter<List<String>> script) {
        return SqlText.nonBlank(config.get(script));
    }
}
