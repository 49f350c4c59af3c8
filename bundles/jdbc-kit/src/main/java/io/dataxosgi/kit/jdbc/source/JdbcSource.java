package io.dataxosgi.kit.jdbc.source;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One table or query of a reader. */
public sealed interface JdbcSource {
    Pattern CLOCK =
            Pattern.compile("(?i)\\b(now|today|yesterday|curdate|curtime|getdate|getutcdate|unixepoch|unix_timestamp"
                    + "|sys(utc)?datetime(offset)?|(clock|statement|transaction)_timestamp)\\s*\\(\\s*\\d?\\s*\\)"
                    + "|\\b((current|utc)_(date|time|timestamp)|localtime(stamp)?|sysdate|systimestamp)\\b"
                    + "|'(now|today|tomorrow|yesterday)'");

    Database database();

    /** Whether the time of day may decide which rows it has. */
    default boolean goesByClock() {
        return CLOCK.matcher(
                        this instanceof Table
                                ? name() + " " + database().config().get(JdbcReader.WHERE)
                                : sql(""))
                .find();
    }

    /** Whether it is surely one query. Anything else, such as a call, might end a snapshot's transaction. */
    boolean isSelect();

    /** Names it in schemas and messages. */
    String name();

    /** Names it to the user, who has not seen the quotes of a table that a pattern found. */
    default String label() {
        return database().config().has(TablePattern.TABLE_PATTERN) ? TableNames.unqualified(name()) : name();
    }

    /** Where the job file gives it. */
    String place();

    /** The query for the rows that meet a further condition, which may be empty. */
    String sql(String range);

    State state();

    /** Checks all that the job says about it, reading no rows. */
    Schema describe(Session session);

    static List<JdbcSource> all(Database database) {
        int queries = JdbcReader.queries(database.entry()).size();
        return Stream.<JdbcSource>concat(
                        database.tables().stream().map(table -> new Table(database, table)),
                        IntStream.range(0, queries).mapToObj(index -> new Query(database, index)))
                .toList();
    }

    static JdbcSource of(Database database, State state) {
        return state.has("table")
                ? new Table(
                        database,
                        state.text("table"),
                        state.has("columns") ? state.text("columns") : "",
                        state.has("own") ? state.text("own") : "")
                : new Query(database, (int) state.number("query"));
    }

    default void read(State split, ReadOptions options, TaskContext context, RowSender out) {
        out.source(name());
        try {
            ReadSnapshot.read(
                    this, context, this instanceof Table && options.encoding().isEmpty(), session -> {
                        Optional<OrderedRead> ordered =
                                context.guarantee() == Guarantee.RESUMABLE && this instanceof Table table
                                        ? OrderedRead.of(session, table, split, context.isGuaranteeStated())
                                        : Optional.empty();
                        if (ordered.isPresent()) {
                            ordered.get().send(options, out);
                        } else {
                            session.dialect()
                                    .open(session, sql(split.text(ReadJob.RANGE)), options)
                                    .sendAll(out);
                        }
                    });
        } catch (SQLException e) {
            throw database().failure(place(), "cannot read " + name(), e, "remove the cause and run the job again");
        }
    }

    private static String withoutSemicolon(String sql) {
        return sql.strip().replaceFirst("[;；]$", "");
    }

    /**
     * A table.
     *
     * @param columns SQL in place of the columns that the job lists; may be empty
     * @param own the condition that leaves out the rows which another source gives; may be empty
     */
    record Table(Database database, String name, String columns, String own) implements JdbcSource {
        private static final Pattern SEES_OTHER_ROWS = Pattern.compile(
                "(?i)\\b(distinct|distinctrow|over|rownum)\\b|:=|^\\s*top\\b|\\b(count|sum|avg|min|max|\\w+_agg|group_concat|listagg)\\s*\\(");
        private static final Pattern COUNTS_ROWS = Pattern.compile("(?i)\\brownum\\b|:=");

        Table(Database database, String name) {
            this(database, name, "", "");
        }

        Table selecting(String list) {
            return new Table(database, name, list, own);
        }

        Table only(String condition) {
            return new Table(database, name, columns, condition);
        }

        /** Whether reading it in parts gives the same rows, which it does not with DISTINCT or a sum. */
        boolean isDivisible() {
            Config config = database.config();
            return !SEES_OTHER_ROWS
                            .matcher(String.join(",", config.get(JdbcReader.COLUMN)))
                            .find()
                    && !COUNTS_ROWS.matcher(config.get(JdbcReader.WHERE)).find();
        }

        @Override
        public boolean isSelect() {
            return true;
        }

        @Override
        public String place() {
            return database.entry().place(Database.TABLE);
        }

        @Override
        public String sql(String range) {
            return database.dialect()
                    .hinted(rows().and(range), database.config())
                    .sql();
        }

        @Override
        public State state() {
            State state = database.state().with("table", name);
            state = columns.isEmpty() ? state : state.with("columns", columns);
            return own.isEmpty() ? state : state.with("own", own);
        }

        @Override
        public Schema describe(Session session) {
            try {
                Dialect dialect = session.dialect();
                List<Column> described = rows().columns().equals("*")
                        ? dialect.describeTable(session, name, sql(""))
                        : dialect.describe(session, sql(""));
                return Column.schema(name, dialect, described, dialect.primaryKey(session, name));
            } catch (SQLException e) {
                throw blame(session, e);
            }
        }

        /** With a condition, finding the first rows might take as long as reading them all. */
        void checkValues(Session session, String writer) {
            Dialect dialect = session.dialect();
            try {
                if (database.config().get(JdbcReader.WHERE).isBlank()) {
                    dialect.checkValues(session, sql(""), writer.equalsIgnoreCase(dialect.name() + "writer"));
                }
            } catch (DataException e) {
                throw database.entry().error(Database.TABLE, name + " has " + e.getMessage());
            } catch (SQLException e) {
                throw blame(session, e);
            }
        }

        Selection rows() {
            return unfiltered().and(own).and(withoutSemicolon(database.config().get(JdbcReader.WHERE)));
        }

        private Selection unfiltered() {
            return new Selection(
                    columns.isEmpty() ? String.join(",", database.config().get(JdbcReader.COLUMN)) : columns,
                    name,
                    List.of());
        }

        /** Finds the parameter at fault, by trying less of the query. */
        private JobException blame(Session session, SQLException error) {
            Config config = database.config();
            String what = "cannot read " + name;
            if (!session.accepts(unfiltered().of("1").sql())) {
                return database.failure(place(), what, error, "check the table's name");
            }
            return session.accepts(unfiltered().sql())
                    ? database.failure(config.place(JdbcReader.WHERE), what, error, "correct the condition")
                    : database.failure(config.place(JdbcReader.COLUMN), what, error, "check the columns' names");
        }
    }

    record Query(Database database, int index) implements JdbcSource {
        private static final Pattern SELECT =
                Pattern.compile("(?is)(?:[\\s(]++|/\\*.*?\\*/|--[^\\n]*+)*+(select|with|table|values)\\b.*");

        @Override
        public boolean isSelect() {
            return SELECT.matcher(sql("")).matches();
        }

        @Override
        public String name() {
            return database.resource() + ".querySql[" + index + "]";
        }

        @Override
        public String place() {
            return database.entry().place(JdbcReader.QUERY_SQL);
        }

        @Override
        public String sql(String range) {
            return withoutSemicolon(JdbcReader.queries(database.entry()).get(index));
        }

        @Override
        public State state() {
            return database.state().with("query", index);
        }

        @Override
        public Schema describe(Session session) {
            try {
                // An outer join may give null in a column that has none.
                List<Schema.Column> columns = session.dialect().describe(session, sql("")).stream()
                        .map(session.dialect()::portable)
                        .map(column -> new Schema.Column(
                                column.name(), column.kind(), column.size(), column.scale(), true, column.type()))
                        .toList();
                return new Schema(name(), "", columns, List.of());
            } catch (SQLException e) {
                throw database.failure(place(), "cannot run query " + (index + 1), e, "correct the query");
            }
        }
    }
}
