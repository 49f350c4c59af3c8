package io.dataxosgi.plugin.postgresql;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;
import org.postgresql.core.BaseConnection;

/** Has all that goes over a connection pass through {@link PoolerSession}, so that no other code need know of a pooler. */
record PoolerProxy(Connection connection, PoolerSession pooled) {
    /** Decides a call on a proxy. */
    private interface Handler {
        @Nullable
        Object handle(Method method, Object[] arguments, PoolerSession.Call passOn) throws SQLException;
    }

    Connection create() {
        return proxy(Connection.class, connection, this::onConnection);
    }

    private @Nullable Object onConnection(Method method, Object[] arguments, PoolerSession.Call passOn)
            throws SQLException {
        switch (method.getName()) {
            case "createStatement", "prepareStatement" -> {
                Statement statement = (Statement) requireNonNull(passOn.run());
                return proxy(
                        method.getReturnType(),
                        statement,
                        (called, given, next) -> onStatement(statement, called, given, next));
            }
            case "getSchema" -> {
                return pooled.call(passOn);
            }
            case "isWrapperFor" -> {
                return arguments[0] == PoolerSession.class || Boolean.TRUE.equals(passOn.run());
            }
            case "unwrap" -> {
                return arguments[0] == PoolerSession.class
                        ? pooled
                        : arguments[0] == PGConnection.class ? copying() : passOn.run();
            }
            case "commit" -> pooled.end(true);
            case "close" -> pooled.close();
            case "rollback" -> {
                if (arguments.length > 0) {
                    return passOn.run();
                }
                pooled.end(false);
            }
            case "setSavepoint" -> {
                pooled.enter();
                return passOn.run();
            }
            case "setNetworkTimeout" -> pooled.limit((Integer) arguments[1]);
            case "setAutoCommit" -> passOn.run();
            default -> {
                return passOn.run();
            }
        }
        pooled.watch();
        return null;
    }

    private @Nullable Object onStatement(
            Statement statement, Method method, Object[] arguments, PoolerSession.Call passOn) throws SQLException {
        String name = method.getName();
        if (name.equals("execute") && arguments.length == 1) {
            return pooled.execute(statement, (String) arguments[0]);
        }
        return name.startsWith("execute") || name.equals("getMetaData") ? pooled.call(passOn) : passOn.run();
    }

    private PGConnection copying() throws SQLException {
        BaseConnection own = connection.unwrap(BaseConnection.class);
        return proxy(
                PGConnection.class,
                own,
                (method, arguments, passOn) ->
                        method.getName().equals("getCopyAPI") ? new Copies(own, pooled) : passOn.run());
    }

    /** A COPY lasts longer than the call that starts it. Writers start theirs without auto-commit. */
    private static final class Copies extends CopyManager {
        private final PoolerSession pooled;

        Copies(BaseConnection connection, PoolerSession pooled) throws SQLException {
            super(connection);
            this.pooled = pooled;
        }

        @Override
        public CopyIn copyIn(String sql) throws SQLException {
            pooled.enter();
            return super.copyIn(sql);
        }

        @Override
        public CopyOut copyOut(String sql) throws SQLException {
            if (!pooled.enter()) {
                return super.copyOut(sql);
            }
            try {
                return proxy(CopyOut.class, super.copyOut(sql), (method, arguments, passOn) -> {
                    Object result = passOn.run();
                    if (result == null && method.getName().equals("readFromCopy")) {
                        pooled.leave();
                    }
                    return result;
                });
            } catch (SQLException e) {
                pooled.undo(e);
                throw e;
            }
        }
    }

    private static <T> T proxy(Class<T> type, Object target, Handler handler) {
        return type.cast(Proxy.newProxyInstance(
                PoolerProxy.class.getClassLoader(), new Class<?>[] {type}, (self, method, given) -> {
                    Object[] arguments = given == null ? new Object[0] : given;
                    return handler.handle(method, arguments, () -> invoke(target, method, arguments));
                }));
    }

    private static @Nullable Object invoke(Object target, Method method, Object[] arguments) throws SQLException {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof SQLException cause) {
                throw cause;
            }
            if (e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            throw new IllegalStateException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
