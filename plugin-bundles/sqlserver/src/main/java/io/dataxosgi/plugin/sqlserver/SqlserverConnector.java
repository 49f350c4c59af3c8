package io.dataxosgi.plugin.sqlserver;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;

/** Opens connections with Microsoft's driver. */
final class SqlserverConnector {
    /** Options that a URL cannot change. */
    private static final Map<String, String> FIXED = Map.of(
            // A new connection would lack the transaction of the old one.
            "connectRetryCount", "0",
            "responseBuffering", "adaptive",
            "useBulkCopyForBatchInsert", "false");

    private static final Map<String, String> DEFAULTS = Map.of(
            "applicationName", "DataX",
            "loginTimeout", "15",
            // As with the driver of DataX, whose jobs name servers that have no trusted certificate.
            "encrypt", "false");

    private SqlserverConnector() {}

    static SqlConnection connect(JdbcUrl url, Properties login) throws SQLException {
        Connection connection = new SQLServerDriver().connect(url.text(), options(url, login));
        if (connection == null) {
            throw new SQLException("the driver does not know this form of URL");
        }
        return new SqlConnection(connection, () -> connection.abort(Runnable::run));
    }

    /** With this driver, they win over the URL. */
    static Properties options(JdbcUrl url, Properties login) {
        FIXED.forEach(login::setProperty);
        DEFAULTS.forEach((name, value) -> {
            if (!url.text().matches("(?is).*;\\s*" + name + "\\s*=.*")) {
                login.setProperty(name, value);
            }
        });
        return login;
    }

    /** The driver registers itself when it loads. */
    static synchronized void release() throws SQLException {
        if (SQLServerDriver.isRegistered()) {
            SQLServerDriver.deregister();
        }
    }
}
