package io.dataxosgi.kit.jdbc.read;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How a database's rows are read, and what is checked before. By default they are those of a plain JDBC result. */
public interface ReadSupport {

    /** What the reader takes besides the kit's parameters. */
    default List<Parameter<?>> parameters() {
        return List.of();
    }

    /** Starts a query whose rows stream. Closing the session frees it. */
    default Cursor open(Session session, TypeMappings types, String query, ReadOptions options) throws SQLException {
        return new ResultCursor(execute(session, query, options.fetchSize()), types::of, session, options);
    }

    default ResultSet execute(Session session, String query, int fetchSize) throws SQLException {
        Statement statement = session.jdbc().createStatement();
        statement.setFetchSize(fetchSize);
        return statement.executeQuery(query);
    }

    /** A table's rows as a reader with the given parameters asks for them. */
    default Selection hinted(Selection rows, Config config) {
        return rows;
    }

    /**
     * Readies a session for a query that reads a table in the order of a key.
     *
     * @return the statement that undoes this, if there is anything to undo
     */
    default Optional<String> favourOrder(Session session, String table, Column key) throws SQLException {
        return Optional.empty();
    }

    /** Whether a large table is shared among channels with no {@code splitPk}. That takes snapshots that cost the source little. */
    default boolean splitsUnasked() {
        return false;
    }

    /** Throws, with the reason, if a server that answers should not be read. The next URL is then tried. */
    default void checkServer(Session session) throws SQLException {}

    /** Refuses sources that would give only some of their rows. It takes the query of each by its name. */
    default void checkSources(Session session, Map<String, String> queries) throws SQLException {}

    /** Fails a reader's job before it starts, if the first rows of a table's query hold what it cannot read. */
    default void checkValues(Session session, String query, boolean sameProduct) throws SQLException {}
}
