package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.ForeignKey;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.write.ColumnFacts;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Parameter;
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
    private boolean mayHaveSequences = true;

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

    /** Of the columns that were last described; empty if there are none to tell. */
    public List<ColumnFacts> facts() {
        return facts;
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

    /** Fails if the user could not advance its sequences. */
    void checkSequences(Session session, InsertTarget written) throws SQLException {
        List<TableRules.Sequence> sequences = sequences(session, written);
        for (TableRules.Sequence sequence : sequences) {
            if (!sequence.missingGrants().isEmpty()) {
                throw error(
                        WriterParameters.COLUMN,
                        "the user may not move the sequence of " + table + "." + sequence.column()
                                + " past the numbers that this job writes, so a later insert could take one again;"
                                + " run " + String.join(" and ", sequence.missingGrants())
                                + ", or leave the sequence as it is with \"advanceSequences\": false");
            }
        }
        mayHaveSequences = !sequences.isEmpty();
    }

    public boolean mayHaveSequences() {
        return mayHaveSequences;
    }

    /** Those that the job is to advance. */
    public List<TableRules.Sequence> sequences(Session session, InsertTarget written) throws SQLException {
        return session.config().get(WriterParameters.ADVANCE_SEQUENCES)
                ? dialect().rules().sequences(session, written)
                : List.of();
    }

    /** A mistake in the entry's {@code table}. */
    public JobException error(String problem) {
        return database.entry().error(Database.TABLE, problem);
    }

    /** A mistake in one of the writer's parameters. */
    public JobException error(Parameter<?> key, String problem) {
        return database.config().error(key, problem);
    }

    public List<String> primaryKey(Session session) throws SQLException {
        return dialect().catalog().primaryKey(session, table);
    }

    boolean exists(Session session) {
        return dialect().catalog().exists(session, table);
    }

    /** Looks up the given columns, which are SQL. */
    public InsertTarget describe(Session session, List<String> columns) {
        return describe(session, columns, false);
    }

    /** The same, or with {@code onlyTypes} as {@link Catalog#describeTypes} does. */
    InsertTarget describe(Session session, List<String> columns, boolean onlyTypes) {
        String query = Selection.none(String.join(",", columns), table);
        List<Column> described;
        try {
            described = onlyTypes
                    ? dialect().catalog().describeTypes(session, query)
                    : dialect().catalog().describeTable(session, table, query);
        } catch (SQLException e) {
            throw exists(session)
                    ? database.failure(WriterParameters.COLUMN, "cannot write " + table, e, "check the columns' names")
                    : cannotWrite(e, "create the table, for instance in preSql");
        }
        List<String> names = session.quote(Column.names(described));
        if (Set.copyOf(names).size() < names.size()) {
            throw error(WriterParameters.COLUMN, "names a column of " + table + " twice; list each once");
        }
        WriteMode mode = WriterParameters.mode(database.config());
        List<String> key = mode.key().stream()
                .map(name -> spelled(name, described, session))
                .toList();
        return new InsertTarget(table, described, names, new WriteMode(mode.action(), key));
    }

    /** A created column keeps its capitals, which PostgreSQL would not find under a bare name. */
    private static String spelled(String name, List<Column> columns, Session session) {
        List<String> alike =
                Column.names(columns).stream().filter(name::equalsIgnoreCase).toList();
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
        return error(
                WriterParameters.COLUMN,
                source + " has " + values + " values, but " + columns + " columns of " + table
                        + " are to be written; list as many columns in the writer as in the reader");
    }
}
