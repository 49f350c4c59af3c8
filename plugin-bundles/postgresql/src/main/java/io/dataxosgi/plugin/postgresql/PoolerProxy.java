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
record PoolerProxy(Connection connection, PoolerSession pooler) {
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
                return pooler.call(passOn);
            }
            case "isWrapperFor" -> {
                return arguments[0] == PoolerSession.class || Boolean.TRUE.equals(passOn.run());
            }
            case "unwrap" -> {
                return arguments[0] == PoolerSession.class
                        ? pooler
                        : arguments[0] == PGConnection.class ? copying() : passOn.run();
            }
            case "commit" -> pooler.end(true);
            case "close" -> pooler.close();
            case "rollback" -> {
                if (arguments.length > 0) {
                    return passOn.run();
                }
                pooler.end(false);
            }
            case "setSavepoint" -> {
                pooler.enter();
                return passOn.run();
            }
            case "setNetworkTimeout" -> pooler.limit((Integer) arguments[1]);
            case "setAutoCommit" -> passOn.run();
            default -> {
                return passOn.run();
            }
        }
        pooler.watch();
        return null;
    }

    private @Nullable Object onStatement(
            Statement statement, Method method, Object[] arguments, PoolerSession.Call passOn) throws SQLException {
        String name = method.getName();
        if (name.equals("execute") && arguments.length == 1) {
            return pooler.execute(statement, (String) arguments[0]);
        }
        return name.startsWith("execute") || name.equals("getMetaData") ? pooler.call(passOn) : passOn.run();
    }

    private PGConnection copying() throws SQLException {
        BaseConnection own = connection.unwrap(BaseConnection.class);
        Handler handler =
                (method, arguments, passOn) -> method.getName().equals("getCopyAPI") ? new Copies(own) : passOn.run();
        return proxy(PGConnection.class, own, handler);
    }

    /** A COPY lasts longer than the call that starts it. Writers start theirs without auto-commit. */
    private final class Copies extends CopyManager {
        Copies(BaseConnection own) throws SQLException {
            super(own);
        }

        @Override
        public CopyIn copyIn(String sql) throws SQLException {
            pooler.enter();
            return super.copyIn(sql);
        }

        @Override
        public CopyOut copyOut(String sql) throws SQLException {
            if (!pooler.enter()) {
                return super.copyOut(sql);
            }
            try {
                return proxy(CopyOut.class, super.copyOut(sql), (method, arguments, passOn) -> {
                    Object result = passOn.run();
                    if (result == null && method.getName().equals("readFromCopy")) {
                        pooler.leave();
                    }
                    return result;
                });
            } catch (SQLException e) {
                pooler.undo(e);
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
