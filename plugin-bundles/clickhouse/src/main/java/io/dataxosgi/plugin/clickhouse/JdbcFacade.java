package io.dataxosgi.plugin.clickhouse;

import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Answers the few calls of JDBC that the kit makes itself. Rows do not pass through here, unless {@code bulk} is off. */
final class JdbcFacade {
    private static final Object NOTHING = new Object();

    private interface Calls {
        /** Returns {@link #NOTHING} for a method that is not offered. */
        @Nullable
        Object answer(String method, Object[] arguments) throws SQLException;
    }

    private JdbcFacade() {}

    /** It unwraps to its server. There are no transactions: a batch is stored whole when it is sent, or not at all. */
    static Connection connection(ClickhouseConnection server) {
        return offer(Connection.class, (method, arguments) -> switch (method) {
            case "unwrap" -> server;
            case "createStatement" -> statement(server);
            case "getMetaData" ->
                offer(DatabaseMetaData.class, (name, none) -> name.equals("supportsTransactions") ? false : NOTHING);
            case "getAutoCommit" -> true;
            case "rollback" -> null;
            case "close" -> done(server::close);
            default -> NOTHING;
        });
    }

    static PreparedStatement inserts(BinaryRows rows) {
        List<@Nullable Object> values = new ArrayList<>();
        return offer(PreparedStatement.class, (method, arguments) -> switch (method) {
            case "setObject" -> done(() -> values.add(arguments[1]));
            case "addBatch" ->
                done(() -> {
                    try {
                        rows.add(() -> values.forEach(rows::put), null);
                    } finally {
                        values.clear();
                    }
                });
            case "executeBatch" -> {
                done(rows::finish);
                yield new int[0];
            }
            case "clearBatch", "close" -> null;
            default -> NOTHING;
        });
    }

    private static Statement statement(ClickhouseConnection server) {
        AtomicInteger mostRows = new AtomicInteger();
        return offer(Statement.class, (method, arguments) -> switch (method) {
            case "execute" -> {
                server.execute((String) arguments[0]);
                yield false;
            }
            case "executeQuery" ->
                result(server.rows(arguments[0] + (mostRows.get() == 0 ? "" : "\nLIMIT " + mostRows)));
            case "setMaxRows" -> done(() -> mostRows.set((Integer) arguments[0]));
            case "getUpdateCount" -> -1;
            case "close" -> null;
            default -> NOTHING;
        });
    }

    private static ResultSet result(List<List<@Nullable String>> rows) {
        AtomicInteger read = new AtomicInteger();
        return offer(ResultSet.class, (method, arguments) -> switch (method) {
            case "next" -> read.incrementAndGet() <= rows.size();
            case "getString" -> rows.get(read.get() - 1).get((Integer) arguments[0] - 1);
            case "getInt" -> integer(rows.get(read.get() - 1).get((Integer) arguments[0] - 1));
            default -> NOTHING;
        });
    }

    private static int integer(@Nullable String text) throws SQLException {
        try {
            return text == null ? 0 : Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new SQLDataException(text + " is not a small integer", e);
        }
    }

    private interface Action {
        void run() throws SQLException;
    }

    private static @Nullable Object done(Action action) throws SQLException {
        action.run();
        return null;
    }

    private static <T> T offer(Class<T> type, Calls calls) {
        return type.cast(Proxy.newProxyInstance(
                JdbcFacade.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Object answer = calls.answer(method.getName(), arguments);
                    if (NOTHING.equals(answer)) {
                        throw new SQLFeatureNotSupportedException(
                                type.getSimpleName() + "." + method.getName() + " is not offered for ClickHouse");
                    }
                    return answer;
                }));
    }
}
