package io.dataxosgi.kit.jdbc.split;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Selection;
import java.sql.SQLException;
import java.util.List;

/** How the rows of a table are ordered by one key, and where to cut them. Every string is SQL. */
public interface KeyOrder {
    /** What is compared with the boundaries. */
    String key();

    /** Finds the rows that are neither below a boundary nor at or above it. */
    String isNull();

    /** About how many rows there are; 0 if that is not known. */
    long estimatedRows(Session session, Selection rows) throws SQLException;

    /** Fails if the database cannot order the key. */
    void probe(Session session, Catalog catalog, Selection rows) throws SQLException;

    /** Constants for about so many keys from all over the rows, in the database's order. */
    List<String> sample(Session session, Selection rows, int size) throws SQLException;

    /** Whether the constants of a sample surely compare with the key in the order in which they came. */
    boolean sortsAsItCompares();
}
