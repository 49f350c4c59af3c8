package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.CatalogName;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.DriverConnection;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Login;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.contract.OnH2;
import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.testkit.TestEngine;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The dialect, with H2 in its SQL Server mode as the server. What is overridden here has never met a server: the login,
 * the error numbers, the system's procedures and views, sampling, and bulk copy.
 */
final class SqlserverOnH2 {
    private SqlserverOnH2() {}

    static TestDatabase open(Path folder) throws SQLException {
        return open(folder, true);
    }

    static TestDatabase open(Path folder, boolean since2012) throws SQLException {
        Dialect dialect = dialect(new H2Catalog(since2012));
        TestEngine engine = new TestEngine(folder)
                .with("sqlserverreader", new JdbcReader(dialect) {})
                .with("sqlserverwriter", new JdbcWriter(dialect) {});
        // The rows of the large test must not share the heap.
        String url = "jdbc:h2:" + (System.getProperty("datax.rows") == null ? "mem:" : folder + "/") + UUID.randomUUID()
                + ";MODE=MSSQLServer;DATABASE_TO_LOWER=TRUE;CASE_INSENSITIVE_IDENTIFIERS=TRUE;LOCK_TIMEOUT=120000;LAZY_QUERY_EXECUTION=TRUE";
        return new TestDatabase("sqlserver", engine, new org.h2.Driver(), url, "datax", "s3cret");
    }

    private static Dialect dialect(SqlserverCatalog catalog) {
        return SqlserverConnector.parts(new H2Connector(), catalog)
                .writing(new SqlserverWriting(catalog) {

                    @Override
                    protected PreparedStatement prepareInsert(Session session, InsertTarget target)
                            throws SQLException {
                        return session.jdbc()
                                .prepareStatement(
                                        insert(session, target, "?").replace(target.values("?"), OnH2.values(target)));
                    }

                    @Override
                    public void probeInsert(Session session, InsertTarget target) throws SQLException {
                        catalog.probe(session, insert(session, target, "NULL"));
                    }

                    @Override
                    public Optional<RowLoader> bulkLoader(Session session, InsertTarget target, RowEncoder encoder) {
                        return Optional.empty();
                    }
                })
                .snapshots(new SqlserverSnapshots() {
                    @Override
                    public void begin(Session session) throws SQLException {
                        OnH2.beginSnapshot(session);
                    }
                })
                .guarantees(new SqlserverGuarantees() {
                    /** H2 would commit the table. */
                    @Override
                    public void probeCreation(Session session, Catalog catalog, String ledger, String statement)
                            throws SQLException {
                        catalog.probe(session, statement);
                    }

                    @Override
                    public List<String> columnTypes(Session session, InsertTarget target) throws SQLException {
                        return new GuaranteeSupport() {}.columnTypes(session, target);
                    }

                    @Override
                    public TemporaryTable temporaryTable() {
                        return new TemporaryTable(
                                "#", "CREATE LOCAL TEMPORARY TABLE", "", Optional.of("TRUNCATE TABLE"));
                    }
                })
                .build();
    }

    private static final class H2Connector extends SqlserverConnector {

        @Override
        public Optional<String> urlProblem(JdbcUrl url) {
            return url.text().startsWith("jdbc:h2:") ? Optional.empty() : super.urlProblem(url);
        }

        @Override
        public void pinSettings(Session session, Session.Purpose purpose) {}

        @Override
        public Fault classify(SQLException error) {
            return OnH2.classify(error);
        }

        @Override
        public SqlConnection connect(Login login) throws SQLException {
            return new DriverConnection(login.through(new org.h2.Driver()), true) {

                /** H2 has collations only for a whole database. */
                @Override
                protected void run(Statement statement, String sql) throws SQLException {
                    statement.execute(sql.replaceAll(" COLLATE \\w+", ""));
                }
            };
        }
    }

    private static final class H2Catalog extends SqlserverCatalog {

        private final boolean since2012;

        H2Catalog(boolean since2012) {
            this.since2012 = since2012;
        }

        @Override
        public void probe(Session session, String sql) throws SQLException {
            describe(session, sql);
        }

        @Override
        public List<Column> describe(Session session, String query) throws SQLException {
            try (PreparedStatement statement = session.jdbc().prepareStatement(query)) {
                return Column.all(statement.getMetaData());
            }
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
        public long estimatedRows(Session session, String table) {
            return 0;
        }
    }
}
