package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.ForeignKey;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.write.ColumnFacts;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One table of a writer, with what the job has learnt of it so far. */
public final class Destination {
    private final Database database;
    private final String table;
    private Optional<String> name = Optional.empty();
    private List<ForeignKey> keys = List.of();

    /** Set once the table has been described. */
    @Nullable
    InsertTarget target;

    List<ColumnFacts> facts = List.of();
    /** False once it was found to have none, which saves a connection at the end. */
    boolean mayHaveSequences = true;

    Destination(Database database, String table) {
        this.database = database;
        this.table = table;
    }

    public Database database() {
        return database;
    }

    public Dialect dialect() {
        return database.dialect();
    }

    /** As the job file spells it. */
    public String table() {
        return table;
    }

    /** As foreign keys name it, when {@link #readKeys} last found it. */
    public Optional<String> name() {
        return name;
    }

    public List<ForeignKey> keys() {
        return keys;
    }

    public void readKeys(Session session) {
        try {
            name = dialect().rules().identify(session, table);
            keys = name.isEmpty() ? List.of() : dialect().rules().keysOf(session, name.get());
        } catch (SQLException e) {
            throw cannotLookUp(e);
        }
    }

    public boolean rollsBack(Session session) throws SQLException {
        return dialect().catalog().rollsBack(session, table);
    }

    /** A mistake in the entry's {@code table}. */
    public JobException error(String problem) {
        return database.entry().error(Database.TABLE, problem);
    }

    boolean exists(Session session) {
        return dialect().catalog().exists(session, table);
    }

    /** Looks up the given columns, which are SQL. */
    public InsertTarget describe(Session session, List<String> columns) {
        return describe(session, columns, false);
    }

    /** As {@link Catalog#describeTypes} does. */
    InsertTarget describeTypes(Session session, List<String> columns) {
        return describe(session, columns, true);
    }

    private InsertTarget describe(Session session, List<String> columns, boolean onlyTypes) {
        String query = Selection.none(String.join(",", columns), table);
        Config config = database.config();
        List<Column> described;
        try {
            described = onlyTypes
                    ? dialect().catalog().describeTypes(session, query)
                    : dialect().catalog().describeTable(session, table, query);
        } catch (SQLException e) {
            throw exists(session)
                    ? database.failure(
                            config.place(WriterParameters.COLUMN),
                            "cannot write " + table,
                            e,
                            "check the columns' names")
                    : cannotWrite(e, "create the table, for instance in preSql");
        }
        List<String> names =
                described.stream().map(column -> session.quote(column.name())).toList();
        if (Set.copyOf(names).size() < names.size()) {
            throw config.error(WriterParameters.COLUMN, "names a column of " + table + " twice; list each once");
        }
        WriteMode mode = WriterParameters.mode(config);
        List<String> key = mode.key().stream()
                .map(name -> spelled(name, described, session))
                .toList();
        return new InsertTarget(table, described, names, new WriteMode(mode.action(), key));
    }

    /** A created column keeps its capitals, which PostgreSQL would not find under a bare name. */
    private static String spelled(String name, List<Column> columns, Session session) {
        List<String> alike = columns.stream()
                .map(Column::name)
                .filter(name::equalsIgnoreCase)
                .toList();
        return alike.size() == 1 ? session.quote(alike.get(0)) : name;
    }

    JobException cannotLookUp(SQLException cause) {
        return cannotWrite(cause, "check the table's name");
    }

    public JobException cannotWrite(SQLException cause) {
        return database.failure(database.entry().place(Database.TABLE), "cannot write " + table, cause);
    }

    public JobException cannotWrite(SQLException cause, String advice) {
        return database.failure(database.entry().place(Database.TABLE), "cannot write " + table, cause, advice);
    }

    JobException wrongWidth(String source, int values, int columns) {
        return database.config()
                .error(
                        WriterParameters.COLUMN,
                        source + " has " + values + " values, but " + columns + " columns of " + table
                                + " are to be written; list as many columns in the writer as in the reader");
    }
}
