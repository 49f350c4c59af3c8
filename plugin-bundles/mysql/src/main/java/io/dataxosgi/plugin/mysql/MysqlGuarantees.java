package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Marks sessions with named locks. */
final class MysqlGuarantees implements GuaranteeSupport {
    /** Anything else may commit by itself. */
    private static final Pattern TRANSACTIONAL = Pattern.compile(
            "(insert|update|delete|replace|select|with|set(?!.*\\b(autocommit|password|transaction|statement)\\b))\\b.*");

    private static final String LONG_TEXT = "LONGTEXT CHARACTER SET utf8mb4";
    private static final int NO_SUCH_THREAD = 1094;
    private static final int NO_SUCH_TABLE = 1146;
    private static final int WAIT_SECONDS = 3600;

    /** A session that was evicted keeps the lock until its rows are rolled back. */
    @Override
    public void enlist(Session session, long task) throws SQLException {
        session.execute("DO IF(IS_USED_LOCK(" + name(task) + ") <=> CONNECTION_ID(), 1, GET_LOCK(" + name(task) + ", "
                + WAIT_SECONDS + "))");
    }

    @Override
    public void evict(Session session, long task) throws SQLException {
        String holder = session.texts("SELECT NULLIF(IS_USED_LOCK(" + name(task) + "), CONNECTION_ID())")
                .get(0);
        try {
            if (holder != null) {
                session.execute("KILL " + Long.parseLong(holder));
            }
        } catch (SQLException e) {
            if (e.getErrorCode() != NO_SUCH_THREAD) {
                throw e;
            }
        }
    }

    @Override
    public boolean isTransactional(String words) {
        return TRANSACTIONAL.matcher(words).matches();
    }

    @Override
    public List<String> columnTypes(Session session, InsertTarget target) throws SQLException {
        Map<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (List<@Nullable String> row : session.connection().rows("SHOW FULL COLUMNS FROM " + target.table(), 3)) {
            // Its name, type and collation.
            types.put(row.get(0), row.get(1) + (row.get(2) == null ? "" : " COLLATE " + row.get(2)) + " NULL");
        }
        return target.typesAmong(types);
    }

    @Override
    public void checkServer(Session session) throws SQLException {
        Optional<String> product = MysqlServerCatalog.compatibleProduct(session);
        if (product.isPresent()) {
            throw new SQLException(product.get() + " cannot find and end the session of an earlier attempt");
        }
        tryTransaction(session);
    }

    /** The server checks the rights on a table before it looks for it. */
    @Override
    public void probeCreation(Session session, Catalog catalog, String ledger, String statement) throws SQLException {
        catalog.probe(session, statement);
        for (String use : GuaranteeSupport.uses(ledger)) {
            try {
                catalog.probe(session, use);
            } catch (SQLException e) {
                if (e.getErrorCode() != NO_SUCH_TABLE) {
                    throw e;
                }
            }
        }
    }

    @Override
    public String tableOptions() {
        return " ENGINE = InnoDB";
    }

    /** Names count for the whole server, and one job may load several of its databases. */
    private static String name(long task) {
        return "CONCAT('datax-" + task + "-', CRC32(IFNULL(DATABASE(), '')))";
    }

    @Override
    public OwnTypes ownTypes() {
        return new OwnTypes(LONG_TEXT, "VARCHAR(?)", LONG_TEXT, "BIGINT");
    }

    @Override
    public TemporaryTable temporaryTable() {
        return new TemporaryTable("", "CREATE TEMPORARY TABLE", tableOptions(), Optional.of("TRUNCATE TABLE"));
    }
}
