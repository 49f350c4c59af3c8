package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.catalog.Catalog;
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
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.vendor.CharacterRepertoire;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.testkit.TestEngine;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The dialect, with H2 in its Oracle mode as the server. What is overridden here has never met a server: the login, the
 * error numbers, the dictionary, sampling, and private temporary tables.
 */
final class OracleOnH2 {
    static final String UNEXPLAINED = "without_a_plan";

    private OracleOnH2() {}

    /** The options are H2's. */
    static TestDatabase open(Path folder, String options) throws SQLException {
        Dialect dialect = dialect();
        TestEngine engine = new TestEngine(folder)
                .with("oraclereader", new JdbcReader(dialect) {})
                .with("oraclewriter", new JdbcWriter(dialect) {});
        // The rows of the large test must not share the heap.
        String url = "jdbc:h2:" + (System.getProperty("datax.rows") == null ? "mem:" : folder + "/") + UUID.randomUUID()
                + ";MODE=Oracle;LOCK_TIMEOUT=120000;LAZY_QUERY_EXECUTION=TRUE;DEFAULT_NULL_ORDERING=HIGH" + options;
        return new TestDatabase("oracle", engine, new org.h2.Driver(), url, "datax", "s3cret");
    }

    private static Dialect dialect() {
        Catalog catalog = new H2Catalog();
        TypeMappings types = new H2Types();
        return OracleConnector.parts(new H2Connector(), catalog, types)
                .keys(new OracleKeys(types, catalog, "RAND()") {

                    /** Only H2 has a time of day. */
                    @Override
                    public Optional<String> literal(String column, Column type) {
                        return types.kind(type) == Kind.TIME
                                ? Optional.of("CONCAT(CHR(39), " + column + ", CHR(39))")
                                : super.literal(column, type);
                    }
                })
                .writing(new OracleWriting(catalog) {

                    /** H2 wants types for the parameters in a list of columns, but not for those in a list of values. */
                    @Override
                    protected PreparedStatement prepareInsert(Session session, InsertTarget target)
                            throws SQLException {
                        Matcher source = Pattern.compile("\\(SELECT (.*) FROM DUAL\\) datax_new")
                                .matcher(insert(session, target, "?"));
                        return session.jdbc()
                                .prepareStatement(
                                        source.replaceFirst(found -> "(" + OnH2.values(target) + ") datax_new ("
                                                + found.group(1).replaceAll("(\\?|CAST\\(\\? AS DATE\\)) ", "") + ")"));
                    }
                })
                .snapshots(new OracleSnapshots() {
                    /** H2 has no flashback, like a user without the right to it, and spells the transaction otherwise. */
                    @Override
                    public void begin(Session session) throws SQLException {
                        OnH2.beginSnapshot(session);
                    }
                })
                .guarantees(new OracleGuarantees() {
                    /** Unless a test has made the views of the dictionary. */
                    @Override
                    public void probeCreation(Session session, Catalog catalog, String ledger, String statement)
                            throws SQLException {
                        if (catalog.tables(session).contains("SESSION_PRIVS")) {
                            super.probeCreation(session, catalog, ledger, statement);
                        }
                    }

                    @Override
                    public TemporaryTable temporaryTable() {
                        return new TemporaryTable(
                                "ora$ptt_", "CREATE LOCAL TEMPORARY TABLE", "", Optional.of("DELETE FROM"));
                    }
                })
                .build();
    }

    private static final class H2Connector extends OracleConnector {

        @Override
        public Optional<String> urlProblem(JdbcUrl url) {
            return url.text().startsWith("jdbc:h2:") ? Optional.empty() : super.urlProblem(url);
        }

        @Override
        public Fault classify(SQLException error) {
            return OnH2.classify(error);
        }

        @Override
        public SqlConnection connect(Login login) throws SQLException {
            return new DriverConnection(login.through(new org.h2.Driver())) {

                /** As for a user who may write a view and not its table. */
                @Override
                protected void run(Statement statement, String sql) throws SQLException {
                    if (sql.startsWith("EXPLAIN PLAN") && sql.contains(UNEXPLAINED)) {
                        throw new SQLException(
                                "ORA-01039: insufficient privileges on underlying objects of the view", "42000", 1039);
                    }
                    super.run(statement, sql);
                }
            };
        }
    }

    private static final class H2Catalog extends OracleCatalog {

        @Override
        public List<String> tables(Session session) throws SQLException {
            return session.texts(
                    "SELECT table_name FROM information_schema.tables WHERE table_schema = CURRENT_SCHEMA AND table_type = 'BASE TABLE'");
        }

        @Override
        public List<String> withInvisible(Session session, String table) {
            return List.of();
        }

        @Override
        public long estimatedRows(Session session, String table) {
            return 0;
        }
    }

    private static final class H2Types extends OracleMappings {
        /** H2 keeps every character, so the table {@code latin} only says that it does not. */
        @Override
        public List<ColumnMapping> forWriting(Session session, String table, List<Column> columns) throws SQLException {
            String query = "SELECT REGEXP_REPLACE(CAST(? AS VARCHAR), '[^\\x00-\\xff]', '?')";
            List<ColumnMapping> mappings = super.forWriting(session, table, columns);
            if (table.equals("latin")) {
                mappings.get(0).keeping(new CharacterRepertoire(Capacity.ANY, session, mappings.get(0), query));
            }
            return mappings;
        }
    }
}
