package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.catalog.CatalogName;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.connect.Snapshots;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.contract.OnH2;
import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.spi.Context;
import io.dataxosgi.testkit.TestEngine;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;

/**
 * The dialect, with H2 in its SQL Server mode as the server. What is overridden here has never met a server: the login,
 * the error numbers, the system's procedures and views, sampling, and bulk copy.
 */
final class SqlserverOnH2 extends SqlserverDialect {
    private final boolean since2012;

    private SqlserverOnH2(boolean since2012) {
        this.since2012 = since2012;
    }

    static TestDatabase open(Path folder) throws SQLException {
        return open(folder, true);
    }

    static TestDatabase open(Path folder, boolean since2012) throws SQLException {
        SqlserverOnH2 dialect = new SqlserverOnH2(since2012);
        TestEngine engine = new TestEngine(folder)
                .with("sqlserverreader", new SqlserverReader(dialect))
                .with("sqlserverwriter", new SqlserverWriter(dialect));
        // The rows of the large test must not share the heap.
        String url = "jdbc:h2:" + (System.getProperty("datax.rows") == null ? "mem:" : folder + "/") + UUID.randomUUID()
                + ";MODE=MSSQLServer;DATABASE_TO_LOWER=TRUE;CASE_INSENSITIVE_IDENTIFIERS=TRUE;LOCK_TIMEOUT=120000;LAZY_QUERY_EXECUTION=TRUE";
        return new TestDatabase("sqlserver", engine, new org.h2.Driver(), url, "datax", "s3cret");
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return url.text().startsWith("jdbc:h2:") ? Optional.empty() : super.urlProblem(url);
    }

    @Override
    public SqlConnection connect(JdbcUrl url, Properties login, SessionPurpose access, Context context) throws SQLException {
        return new SqlConnection(new org.h2.Driver().connect(url.text(), login), () -> {});
    }

    @Override
    public void pinSettings(Session session, SessionPurpose access) {}

    /** H2 has collations only for a whole database. */
    @Override
    public void execute(Statement statement, String sql) throws SQLException {
        statement.execute(sql.replaceAll(" COLLATE \\w+", ""));
    }

    @Override
    public void probe(Session session, String sql) throws SQLException {
        describe(session, sql);
    }

    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        try (PreparedStatement statement = session.connection().prepareStatement(query)) {
            return Column.all(statement.getMetaData());
        }
    }

    @Override
    public Optional<Snapshots> snapshots() {
        return Optional.of(new SqlserverSnapshots() {
            @Override
            public void begin(Session session) throws SQLException {
                OnH2.beginSnapshot(session);
            }
        });
    }

    @Override
    public Fault classify(SQLException error) {
        return OnH2.classify(error);
    }

    @Override
    public PreparedStatement prepareInsert(Session session, InsertTarget target) throws SQLException {
        return session.connection()
                .prepareStatement(insert(session, target, "?").replace(target.values("?"), OnH2.values(target)));
    }

    @Override
    public void probeInsert(Session session, InsertTarget target) throws SQLException {
        probe(session, insert(session, target, "NULL"));
    }

    @Override
    boolean describesResults(Session session) {
        return since2012;
    }

    /** H2 has no filters, so a name stands for one. */
    @Override
    public boolean isWholeKey(Session session, CatalogName table, String index, List<String> columns) {
        return !index.startsWith("filtered");
    }

    @Override
    long estimatedRows(Session session, String table) {
        return 0;
    }

    @Override
    public Optional<RowLoader> bulkLoad(Session session, InsertTarget target, RowEncoder encoder) {
        return Optional.empty();
    }

    @Override
    public Optional<GuaranteeSupport> safeguards() {
        return Optional.of(new SqlserverGuarantees() {
            /** H2 would commit the table. */
            @Override
            public void probeCreation(Session session, String ledger, String statement) throws SQLException {
                probe(session, statement);
            }

            @Override
            public List<String> columnTypes(Session session, InsertTarget target) {
                return target.columns().stream()
                        .map(column -> switch (column.jdbcType()) {
                            case Types.DECIMAL, Types.NUMERIC ->
                                "decimal(" + column.size() + "," + column.scale() + ")";
                            case Types.VARCHAR -> column.size() == 0 ? "varchar" : "varchar(" + column.size() + ")";
                            case Types.TIME, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                                column.type().replaceFirst("^\\w+", "$0(" + column.scale() + ")");
                            default -> column.type();
                        })
                        .toList();
            }

            @Override
            public String temporaryTable(String name, String definitions) {
                return "CREATE LOCAL TEMPORARY TABLE " + name + " (" + definitions + ")";
            }
        });
    }
}
