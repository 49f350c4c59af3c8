package io.dataxosgi.kit.jdbc.connect;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Map;
import java.util.Properties;

/**
 * What a {@link Connector} connects with.
 *
 * @param properties has {@code user} and {@code password} if the job gives them
 * @param config the plugin's parameters
 */
public record Login(JdbcUrl url, Properties properties, Session.Purpose purpose, Config config, Context context) {
    /** With options that the URL cannot change. */
    public Login fixing(Map<String, String> options) {
        properties.putAll(options);
        return without(options.keySet());
    }

    /** With options that the URL may change. */
    public Login defaulting(Map<String, String> options) {
        for (Map.Entry<String, String> option : options.entrySet()) {
            if (!url.has(option.getKey())) {
                properties.setProperty(option.getKey(), option.getValue());
            }
        }
        return this;
    }

    /** Without some options of the URL. */
    public Login without(Collection<String> options) {
        return at(url.without(options));
    }

    public Login at(JdbcUrl other) {
        return new Login(other, properties, purpose, config, context);
    }

    /** Connects through the driver itself, as {@code DriverManager} knows no bundles. */
    public Connection through(Driver driver) throws SQLException {
        Connection connection = driver.connect(url.text(), properties);
        if (connection == null) {
            throw new SQLException("the driver does not know this form of URL");
        }
        return connection;
    }

    /** Leaves out the password. */
    @Override
    public String toString() {
        return url.toString();
    }
}
