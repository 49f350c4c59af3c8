package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.read.ReadSupport;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.config.Parameter;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.sqlite.core.CoreStatement;

/** What SQLite says of tables and statements. */
final class SqliteCatalog extends Catalog implements ReadSupport {

    private static final int SAMPLE_ROWS = 1000;

    /** Quotes and comments, in which a semicolon ends nothing. */
    private static final Pattern INERT =
            Pattern.compile("(?s)'[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\[[^]]*+]|--[^\\n]*+|/\\*.*?\\*/");

    private static final Pattern SECOND_STATEMENT = Pattern.compile(";\\s*+[^\\s;]");

    @Override
    public void probe(Session session, String sql) throws SQLException {
        session.jdbc().prepareStatement(sql).close();
    }

    /** JDBC's metadata calls a column of no declared type numeric, which it is not. */
    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        if (SECOND_STATEMENT.matcher(INERT.matcher(query).replaceAll(" ")).find()) {
            throw new SQLException("SQLite would run only the first of its statements");
        }
        try (PreparedStatement statement = session.jdbc().prepareStatement(query)) {
            List<Column> columns = new ArrayList<>();
            for (Column column : Column.all(statement.getMetaData())) {
                String declared = statement
                        .unwrap(CoreStatement.class)
                        .pointer
                        .safeRun((database, pointer) -> database.column_decltype(pointer, columns.size()));
                String type = Objects.requireNonNullElse(declared, "").toLowerCase(Locale.ROOT);
                // A key of exactly this type is the row's number.
                boolean automatic = type.equals("integer");
                columns.add(
                        new Column(column.name(), type, column.size(), column.scale(), column.nullable(), automatic));
            }
            return columns;
        }
    }

    @Override
    public List<String> primaryKey(Session session, String table) throws SQLException {
        List<String> parts = TableNames.parts(table);
        return parts.size() == 1
                ? session.texts("SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", parts.get(0))
                : List.of();
    }

    @Override
    public List<String> tables(Session session) throws SQLException {
        return session.texts("SELECT name FROM sqlite_master WHERE type = 'table' AND substr(name, 1, 7) <> 'sqlite_'");
    }

    /** Without a journal, what a rollback does is not defined. */
    @Override
    public boolean rollsBack(Session session, String table) throws SQLException {
        return !session.texts("PRAGMA journal_mode").contains("off");
    }

    /** SQLite keeps no statistics unless asked, but it counts by pages, which is quick. */
    @Override
    public long estimatedRows(Session session, String table) throws SQLException {
        return primaryKey(session, table).isEmpty() ? 0 : session.number("SELECT count(*) FROM " + table);
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(DateUnit.PARAMETER);
    }

    /** Refuses numbers in the place of dates, unless the job says what they count. */
    @Override
    public void checkValues(Session session, String query, boolean sameProduct) throws SQLException {
        List<Column> columns = describe(session, query);
        if (sameProduct
                || session.config().has(DateUnit.PARAMETER)
                || columns.stream().noneMatch(SqliteTypes::isTemporal)) {
            return;
        }
        try (Statement statement = session.jdbc().createStatement()) {
            statement.setMaxRows(SAMPLE_ROWS);
            ResultSet rows = statement.executeQuery(query);
            while (rows.next()) {
                for (int i = 0; i < columns.size(); i++) {
                    if (SqliteTypes.isTemporal(columns.get(i)) && rows.getObject(i + 1) instanceof Number number) {
                        throw DateUnit.unknown(columns.get(i), number);
                    }
                }
            }
        }
    }
}
