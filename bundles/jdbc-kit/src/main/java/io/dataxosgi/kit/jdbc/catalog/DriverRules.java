package io.dataxosgi.kit.jdbc.catalog;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.lang.System.Logger.Level;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's rules as far as JDBC's metadata tells them. Where a driver tells nothing, the database refuses the rows. */
public class DriverRules implements TableRules {
    private interface Question {
        ResultSet ask(DatabaseMetaData database, CatalogName name) throws SQLException;
    }

    private interface Answer<T> {
        Optional<T> read(ResultSet row, CatalogName name) throws SQLException;
    }

    /** Some drivers call an identity generated too, and a column that only the server fills has a type of its own. */
    @Override
    public List<String> generatedColumns(Session session, String table) throws SQLException {
        Question columns = (database, name) -> database.getColumns(name.catalog(), name.schema(), name.table(), "%");
        return ask(session, table, columns, (row, name) -> {
            boolean own = name.table().equalsIgnoreCase(row.getString("TABLE_NAME"));
            String column = row.getString("COLUMN_NAME");
            boolean filled = isFilledByServer(String.valueOf(row.getString("TYPE_NAME")));
            boolean identity = "YES".equals(row.getString("IS_AUTOINCREMENT"));
            boolean generated = "YES".equals(row.getString("IS_GENERATEDCOLUMN"));
            return Optional.of(column).filter(any -> own && (filled || (generated && !identity)));
        });
    }

    /** Whether no insert may give a value of a type. */
    protected boolean isFilledByServer(String type) {
        return false;
    }

    /** The name is a pattern to the driver, and the database may not mind its case. */
    @Override
    public Optional<String> identify(Session session, String table) throws SQLException {
        record Found(String name, boolean exact) {}
        Question tables = (database, name) -> database.getTables(name.catalog(), name.schema(), name.table(), null);
        List<Found> alike = ask(session, table, tables, (row, name) -> {
            String own = row.getString("TABLE_NAME");
            Found found = new Found(
                    spell(session, name, row.getString("TABLE_SCHEM"), own),
                    name.table().equals(own));
            return Optional.of(found).filter(any -> name.table().equalsIgnoreCase(own));
        });
        return alike.stream().max(Comparator.comparing(Found::exact)).map(Found::name);
    }

    @Override
    public List<ForeignKey> keysOf(Session session, String name) throws SQLException {
        Question imported = (database, own) -> database.getImportedKeys(own.catalog(), own.schema(), own.table());
        return keys(session, name, imported);
    }

    @Override
    public List<ForeignKey> keysTo(Session session, Collection<String> names) throws SQLException {
        Question exported = (database, own) -> database.getExportedKeys(own.catalog(), own.schema(), own.table());
        List<ForeignKey> keys = new ArrayList<>();
        for (String name : names) {
            keys.addAll(keys(session, name, exported));
        }
        return keys;
    }

    private static List<ForeignKey> keys(Session session, String table, Question question) throws SQLException {
        return ForeignKey.of(ask(session, table, question, (row, name) -> {
            String parent = spell(session, name, row, "PK");
            String parentColumn = row.getString("PKCOLUMN_NAME");
            String child = spell(session, name, row, "FK");
            String column = row.getString("FKCOLUMN_NAME");
            String onDelete = action(row.getInt("DELETE_RULE"));
            String label = String.valueOf(row.getString("FK_NAME"));
            boolean deferred = row.getInt("DEFERRABILITY") == DatabaseMetaData.importedKeyInitiallyDeferred;
            return Optional.of(new ForeignKey.Part(label, child, column, parent, parentColumn, onDelete, deferred));
        }));
    }

    private static String action(int rule) {
        return switch (rule) {
            case DatabaseMetaData.importedKeyCascade -> "CASCADE";
            case DatabaseMetaData.importedKeySetNull -> "SET NULL";
            case DatabaseMetaData.importedKeySetDefault -> "SET DEFAULT";
            default -> "NO ACTION";
        };
    }

    /** Only where there are no schemas can a key lead to another catalog. */
    private static String spell(Session session, CatalogName asked, ResultSet key, String side) throws SQLException {
        String catalog = key.getString(side + "TABLE_CAT");
        String schema = key.getString(side + "TABLE_SCHEM");
        String table = key.getString(side + "TABLE_NAME");
        CatalogName place = schema == null && catalog != null ? new CatalogName(catalog, null, table) : asked;
        return spell(session, place, schema, table);
    }

    private static String spell(Session session, CatalogName asked, @Nullable String schema, String table)
            throws SQLException {
        boolean elsewhere = !Objects.equals(asked.catalog(), session.jdbc().getCatalog());
        return Stream.of(elsewhere ? asked.catalog() : null, schema, table)
                .filter(part -> part != null && !part.isEmpty())
                .map(session::quote)
                .collect(joining("."));
    }

    private static <T> List<T> ask(Session session, String table, Question question, Answer<T> answer)
            throws SQLException {
        List<T> answers = new ArrayList<>();
        try {
            Optional<CatalogName> name = CatalogName.of(session.jdbc(), table);
            if (name.isPresent()) {
                try (ResultSet rows = question.ask(session.jdbc().getMetaData(), name.get())) {
                    while (rows.next()) {
                        answer.read(rows, name.get()).ifPresent(answers::add);
                    }
                }
            }
        } catch (SQLException e) {
            session.rethrowIfPassing(e);
            session.context().logger().log(Level.DEBUG, "The driver does not tell the rules of " + table, e);
        }
        return answers;
    }
}
