package io.dataxosgi.kit.streamload;

import com.mysql.cj.jdbc.AbandonedConnectionCleanupThread;
import com.mysql.cj.jdbc.NonRegisteringDriver;
import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.kit.jdbc.connect.DriverConnection;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Login;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reaches the port on which these servers speak MySQL's protocol. */
final class MysqlProtocolConnector extends Connector {

    private static final Map<String, String> FIXED = Map.of(
            "characterEncoding", "UTF-8",
            "tinyInt1isBit", "false",
            "useServerPrepStmts", "false",
            "autoReconnect", "false",
            "allowLoadLocalInfile", "false",
            "openTelemetry", "DISABLED");

    /** The socket's timeout is for the login only. */
    private static final Map<String, String> DEFAULTS =
            Map.of("connectTimeout", "15000", "socketTimeout", "15000", "netTimeoutForStreamingResults", "172800");

    /** It names no scheme: the URLs are those of MySQL, which {@code copy} gives to its own connector. */
    MysqlProtocolConnector(String product) {
        super(product, new Syntax("`", Syntax.RowLimit.LIMIT));
    }

    /** The driver's thread would keep this bundle's classes for good. Connections work without it. */
    @Override
    public void release() {
        AbandonedConnectionCleanupThread.uncheckedShutdown();
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return problemUnless(url.base().matches("jdbc:mysql:(loadbalance:)?//.*"), "jdbc:mysql://HOST:9030/DATABASE");
    }

    @Override
    public SqlConnection connect(Login login) throws SQLException {
        Connection connection = login.fixing(FIXED)
                .without(List.of("zeroDateTimeBehavior", "serverTimezone", "useCursorFetch"))
                .defaulting(DEFAULTS)
                .through(new NonRegisteringDriver());
        if (!login.url().has("socketTimeout")) {
            connection.setNetworkTimeout(Runnable::run, 0);
        }
        return new DriverConnection(connection, true);
    }

    @Override
    public Fault classify(SQLException error) {
        return error.getErrorCode() == 1045 ? Fault.LOGIN : Fault.ofSqlState(error);
    }
}
