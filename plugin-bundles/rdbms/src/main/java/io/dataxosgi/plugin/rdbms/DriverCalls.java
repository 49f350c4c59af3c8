package io.dataxosgi.plugin.rdbms;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Stands between one connection and a driver that we did not build. Each call into the driver, or into any JDBC object
 * that came from it, has the driver's class loader as the context's.
 */
final class DriverCalls {
    private final Driver driver;
    private final ClassLoader loader;
    private volatile @Nullable Statement lastExecuted;

    DriverCalls(Driver driver) {
        this.driver = driver;
        loader = driver.getClass().getClassLoader();
    }

    Driver driver() {
        return (Driver) wrap(Driver.class, driver);
    }

    SqlConnection connect(JdbcUrl url, Properties login) throws SQLException {
        Connection connection = driver().connect(url.text(), login);
        if (connection == null) {
            throw new SQLException("the driver does not know this form of URL");
        }
        return new SqlConnection(connection, () -> abort(connection), () -> close(connection));
    }

    /** A server that is busy does not notice a closed socket, and an embedded database has none. */
    private void abort(Connection connection) throws SQLException {
        Statement statement = lastExecuted;
        try {
            if (statement != null) {
                statement.cancel();
            }
        } finally {
            try {
                connection.abort(Runnable::run);
            } catch (SQLFeatureNotSupportedException e) {
                close(connection);
            }
        }
    }

    /** With a transaction open, some drivers commit when they close, and some refuse to close. */
    private static void close(Connection connection) throws SQLException {
        try (connection) {
            if (!connection.isClosed() && !connection.getAutoCommit()) {
                connection.rollback();
            }
        }
    }

    private Object wrap(Class<?> type, Object target) {
        return Proxy.newProxyInstance(
                DriverCalls.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (proxy instanceof Statement statement && method.getName().startsWith("execute")) {
                        lastExecuted = statement;
                    }
                    Object result = call(target, method, arguments);
                    Class<?> returned = method.getReturnType();
                    return result != null
                                    && returned.isInterface()
                                    && returned.getPackageName().equals("java.sql")
                            ? wrap(returned, result)
                            : result;
                });
    }

    private @Nullable Object call(Object target, Method method, Object[] arguments) throws Throwable {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            Throwable cause = requireNonNull(e.getCause());
            // The first is from a driver that is older than the method.
            throw cause instanceof AbstractMethodError || cause instanceof UnsupportedOperationException
                    ? new SQLFeatureNotSupportedException("the driver has no " + method.getName(), "0A000", cause)
                    : cause;
        } finally {
            thread.setContextClassLoader(previous);
        }
    }
}
