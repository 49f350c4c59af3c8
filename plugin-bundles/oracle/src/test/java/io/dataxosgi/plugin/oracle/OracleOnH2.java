package io.dataxosgi.plugin.oracle;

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
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.vendor.CharacterRepertoire;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.testkit.TestEngine;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The dialect, with H2 in its Oracle mode as the server. What is overridden here has never met a server: the login, the
 * error numbers, the dictionary, sampling, and private temporary tables.
 */
final class OracleOnH2 extends OracleDialect {
    static final String UNEXPLAINED = "without_a_plan";

    /** The options are H2's. */
    static TestDatabase open(Path folder, String options) throws SQLException {
        OracleOnH2 dialect = new OracleOnH2();
        TestEngine engine = new TestEngine(folder)
                .with("oraclereader", new OracleReader(dialect))
                .with("oraclewriter", new OracleWriter(dialect));
        // The rows of the large test must not share the heap.
        String url = "jdbc:h2:" + (System.getProperty("datax.rows") == null ? "mem:" : folder + "/") + UUID.randomUUID()
                + ";MODE=Oracle;LOCK_TIMEOUT=120000;LAZY_QUERY_EXECUTION=TRUE;DEFAULT_NULL_ORDERING=HIGH" + options;
        return new TestDatabase("oracle", engine, new org.h2.Driver(), url, "datax", "s3cret");
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return url.text().startsWith("jdbc:h2:") ? Optional.empty() : super.urlProblem(url);
    }

    @Override
    public SqlConnection connect(JdbcUrl url, Properties login, SessionPurpose access, Context context) throws SQLException {
        Connection connection = new org.h2.Driver().connect(url.text(), login);
        return new SqlConnection(connection, () -> {}, () -> OracleConnector.close(connection));
    }

    /** As for a user who may write a view and not its table. */
    @Override
    public void execute(Statement statement, String sql) throws SQLException {
        if (sql.startsWith("EXPLAIN PLAN") && sql.contains(UNEXPLAINED)) {
            throw new SQLException(
                    "ORA-01039: insufficient privileges on underlying objects of the view", "42000", 1039);
        }
        super.execute(statement, sql);
    }

    @Override
    public Fault classify(SQLException error) {
        return OnH2.classify(error);
    }

    @Override
    public List<String> tables(Session session) throws SQLException {
        return session.texts(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = CURRENT_SCHEMA AND table_type = 'BASE TABLE'");
    }

    @Override
    public List<String> withInvisible(Session session, String table) {
        return List.of();
    }

    /** H2 has no flashback, like a user without the right to it, and spells the transaction otherwise. */
    @Override
    public Optional<Snapshots> snapshots() {
        return Optional.of(new OracleSnapshots() {
            @Override
            public void begin(Session session) throws SQLException {
                OnH2.beginSnapshot(session);
            }
        });
    }

    @Override
    public String firstRows(String query, int count) {
        return super.firstRows(query.replace("DBMS_RANDOM.VALUE()", "RAND()"), count);
    }

    /** H2 wants types for the parameters in a list of columns, but not for those in a list of values. */
    @Override
    public PreparedStatement prepareInsert(Session session, InsertTarget target) throws SQLException {
        Matcher source =
                Pattern.compile("\\(SELECT (.*) FROM DUAL\\) datax_new").matcher(insert(session, target, "?"));
        return session.connection()
                .prepareStatement(source.replaceFirst(found -> "(" + OnH2.values(target) + ") datax_new ("
                        + found.group(1).replaceAll("(\\?|CAST\\(\\? AS DATE\\)) ", "") + ")"));
    }

    /** Only H2 has a time of day. */
    @Override
    public Optional<String> literal(String column, Column type) {
        return kind(type) == Kind.TIME
                ? Optional.of("CONCAT(CHR(39), " + column + ", CHR(39))")
                : super.literal(column, type);
    }

    /** H2 keeps every character, so the table {@code latin} only says that it does not. */
    @Override
    public List<Capacity> capacities(Session session, String table, List<Column> columns) {
        String query = "SELECT REGEXP_REPLACE(CAST(? AS VARCHAR), '[^\\x00-\\xff]', '?')";
        return table.equals("latin")
                ? List.of(new CharacterRepertoire(Capacity.ANY, session, columns.get(0), query))
                : super.capacities(session, table, columns);
    }

    @Override
    long estimatedRows(Session session, String table) {
        return 0;
    }

    @Override
    public Optional<GuaranteeSupport> safeguards() {
        return Optional.of(new OracleGuarantees() {
            /** Unless a test has made the views of the dictionary. */
            @Override
            public void probeCreation(Session session, String ledger, String statement) throws SQLException {
                if (tables(session).contains("SESSION_PRIVS")) {
                    super.probeCreation(session, ledger, statement);
                }
            }

            @Override
            public String temporaryTable(String name, String definitions) {
                return "CREATE LOCAL TEMPORARY TABLE " + name + " (" + definitions + ")";
            }
        });
    }
}
