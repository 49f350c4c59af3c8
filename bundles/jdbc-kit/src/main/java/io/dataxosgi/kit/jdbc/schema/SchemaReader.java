package io.dataxosgi.kit.jdbc.schema;

import io.dataxosgi.kit.jdbc.catalog.OwnTables;
import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.List;

/** Tells of all objects of a database. */
public interface SchemaReader {
    Site site(Session session) throws SQLException;

    /** In any order, and with a few queries for all tables where the server allows. */
    List<Definition> definitions(Session session) throws SQLException;

    default DatabaseSchema read(Session session) throws SQLException {
        return DatabaseSchema.ordered(
                site(session),
                definitions(session).stream()
                        .filter(each -> !OwnTables.isOwn(each.name().name())
                                && !OwnTables.isOwn(each.owner().replaceFirst(".*[ .]", "")))
                        .toList());
    }
}
