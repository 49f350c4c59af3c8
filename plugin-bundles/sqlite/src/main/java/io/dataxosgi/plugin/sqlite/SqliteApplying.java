package io.dataxosgi.plugin.sqlite;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.changes.ApplySupport;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Applies changes with foreign keys off, and with a table's triggers gone for the time of each transaction. */
final class SqliteApplying implements ApplySupport {
    @Override
    public Optional<String> bypassRules(Session session) throws SQLException {
        session.execute("PRAGMA foreign_keys = off");
        return Optional.empty();
    }

    @Override
    public boolean hasRules(Session session, String table) {
        return false;
    }

    @Override
    public List<String> pause(Session session, String table) throws SQLException {
        return new SqliteRules().pauseTriggers(session, table);
    }

    @Override
    public String sameAs(String column, String type) {
        return column + " IS ? COLLATE BINARY";
    }

    @Override
    public String deleteSome(String table, String condition) {
        return "DELETE FROM " + table + " WHERE _rowid_ IN (SELECT _rowid_ FROM " + table + " WHERE " + condition
                + " LIMIT ?)";
    }

    /** With a list of rows after IN, it would read the whole table. */
    @Override
    public String among(Syntax syntax, List<String> columns, int lists) {
        return columns.size() == 1
                ? ApplySupport.super.among(syntax, columns, lists)
                : String.join(
                        " OR ",
                        Collections.nCopies(
                                lists,
                                columns.stream().map(column -> column + " = ?").collect(joining(" AND ", "(", ")"))));
    }
}
