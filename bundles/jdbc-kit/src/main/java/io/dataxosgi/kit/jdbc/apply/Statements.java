package io.dataxosgi.kit.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The prepared statements of a sink. It keeps those that were used last. */
final class Statements {
    private static final int MOST_KEPT = 256;

    private final Session session;
    private final Map<String, PreparedStatement> prepared = new LinkedHashMap<>(16, 0.75f, true);

    Statements(Session session) {
        this.session = session;
    }

    /** Closing the session closes them all. */
    PreparedStatement of(String sql) throws SQLException {
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            if (prepared.size() == MOST_KEPT) {
                requireNonNull(prepared.remove(prepared.keySet().iterator().next()))
                        .close();
            }
            statement = session.jdbc().prepareStatement(sql);
            prepared.put(sql, statement);
        }
        return statement;
    }
}
