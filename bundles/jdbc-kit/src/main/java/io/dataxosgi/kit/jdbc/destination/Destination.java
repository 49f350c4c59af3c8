package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.guarantee.SampleRow;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.write.ColumnFacts;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;

/** One table of a writer. */
public record Destination(Database database, String table) {
    /** The table's statements in {@code preSql} or {@code postSql}. */
    public Script script(Parameter<List<String>> parameter) {
        return Script.of(this, parameter);
    }

    boolean exists(Session session) {
        return session.accepts(query(List.of("1")));
    }

    /** True also if the user cannot see all of the table's rows. */
    boolean mayHold(Context context, long rows) throws SQLException {
        try (Session session = database.open(SessionPurpose.CHECK, context)) {
            return mayHold(session, rows);
        }
    }

    private boolean mayHold(Session session, long rows) throws SQLException {
        Dialect dialect = session.dialect();
        try {
            dialect.describe(session, query(List.of("1")));
        } catch (SQLException e) {
            if (dialect.classify(e).mayPass()) {
                throw e;
            }
            return dialect.classify(e) == Fault.DENIED;
        }
        if (rows == 0) {
            return true;
        }
        boolean seen = rows == 1
                ? hasRows(session, table)
                : Long.parseLong(session.texts("SELECT COUNT(*) FROM " + table).get(0)) >= rows;
        return seen || !dialect.showsAllRows(session, table);
    }

    /** True also if the table cannot be asked, as when its columns have changed. */
    boolean mayHoldAny(Context context, List<SampleRow> samples) throws SQLException {
        // A session that reads has the time zone of one that loads.
        try (Session session = database.open(SessionPurpose.READ, context)) {
            for (SampleRow sample : samples) {
                if (sample.mayBeIn(session, table)) {
                    return true;
                }
            }
            return false;
        } catch (SQLException e) {
            if (database.dialect().classify(e).mayPass()) {
                throw e;
            }
            return true;
        }
    }

    public static boolean hasRows(Session session, String table) throws SQLException {
        try (Statement statement = session.connection().createStatement()) {
            statement.setMaxRows(1);
            return statement.executeQuery("SELECT 1 FROM " + table).next();
        }
    }

    /** Looks up the given columns, which are SQL. */
    public InsertTarget describe(Session session, List<String> columns) {
        return describe(session, columns, false);
    }

    /** As {@link Dialect#describeTypes} does. */
    InsertTarget describeTypes(Session session, List<String> columns) {
        return describe(session, columns, true);
    }

    private InsertTarget describe(Session session, List<String> columns, boolean onlyTypes) {
        Dialect dialect = session.dialect();
        Config config = database.config();
        List<Column> described;
        try {
            described = onlyTypes
                    ? dialect.describeTypes(session, query(columns))
                    : dialect.describeTable(session, table, query(columns));
        } catch (SQLException e) {
            throw exists(session)
                    ? database.failure(
                            config.place(JdbcWriter.COLUMN), "cannot write " + table, e, "check the columns' names")
                    : cannotWrite(e, "create the table, for instance in preSql");
        }
        List<String> names =
                described.stream().map(column -> dialect.quote(column.name())).toList();
        if (Set.copyOf(names).size() < names.size()) {
            throw config.error(JdbcWriter.COLUMN, "names a column of " + table + " twice; list each once");
        }
        WriteMode mode = WriteMode.parse(config.get(JdbcWriter.WRITE_MODE)).orElseThrow();
        List<String> key = mode.key().stream()
                .map(name -> spelled(name, described, dialect))
                .toList();
        return new InsertTarget(table, described, names, new WriteMode(mode.action(), key));
    }

    /** Leaves to the database the columns that it computes. */
    InsertTarget withoutGenerated(Session session, InsertTarget target) {
        try {
            return target.without(session.dialect().rules().generatedColumns(session, table));
        } catch (SQLException e) {
            throw cannotWrite(e, "check the table's name");
        }
    }

    List<ColumnFacts> facts(Session session, InsertTarget target, List<Schema> sources, String reader) {
        try {
            return ColumnFacts.of(session, target, sources, reader);
        } catch (SQLException e) {
            throw cannotWrite(e, "check the table's name");
        }
    }

    /** A created column keeps its capitals, which PostgreSQL would not find under a bare name. */
    private static String spelled(String name, List<Column> columns, Dialect dialect) {
        List<String> alike = columns.stream()
                .map(Column::name)
                .filter(name::equalsIgnoreCase)
                .toList();
        return alike.size() == 1 ? dialect.quote(alike.get(0)) : name;
    }

    /** Has the database check the insert, and the right to run it. */
    void probe(Session session, InsertTarget target) {
        try {
            session.dialect().probeInsert(session, target);
        } catch (SQLException e) {
            throw cannotWrite(e, "check column and writeMode against the table");
        }
    }

    void checkRollback(Session session) throws SQLException {
        if (!session.dialect().rollsBack(session, table)) {
            throw database.entry()
                    .error(
                            Database.TABLE,
                            "a rollback may not restore " + table
                                    + ", so no guarantee can be given; write to a table of a transactional engine, not to a view");
        }
    }

    public JobException cannotWrite(SQLException cause, String advice) {
        return database.failure(database.entry().place(Database.TABLE), "cannot write " + table, cause, advice);
    }

    JobException wrongWidth(String source, int values, int columns) {
        return database.config()
                .error(
                        JdbcWriter.COLUMN,
                        source + " has " + values + " values, but " + columns + " columns of " + table
                                + " are to be written; list as many columns in the writer as in the reader");
    }

    private String query(List<String> columns) {
        return new Selection(String.join(",", columns), table, List.of("1 = 0")).sql();
    }
}
