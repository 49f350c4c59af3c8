package io.dataxosgi.plugin.rdbms;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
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

    /** Ends the statement that was started last. */
    void cancel() throws SQLException {
        Statement statement = lastExecuted;
        if (statement != null) {
            statement.cancel();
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
