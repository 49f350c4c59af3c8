package io.dataxosgi.kit.jdbc.source;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.List;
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

    default Config config() {
        return database().config();
    }

    default Dialect dialect() {
        return database().dialect();
    }

    /** Whether the time of day may decide which rows it has. */
    default boolean goesByClock() {
        String sql = this instanceof Table ? name() + " " + config().get(ReaderParameters.WHERE) : sql("");
        return CLOCK.matcher(sql).find();
    }

    /** Whether it is surely one query. Anything else, such as a call, might end a snapshot's transaction. */
    boolean isSelect();

    /** Names it in schemas and messages. */
    String name();

    /** Names it to the user, who has not seen the quotes of a table that a pattern found. */
    default String label() {
        return config().has(ReaderParameters.TABLE_PATTERN) ? TableNames.unqualified(name()) : name();
    }

    /** Tells it from the job's other sources. */
    default List<String> identity() {
        return List.of(database().resource(), name());
    }

    /** Where the job file gives it. */
    String place();

    /** The query for the rows that meet a further condition, which may be empty. */
    String sql(String range);

    State state();

    /** Checks all that the job says about it, reading no rows. */
    Schema describe(Session session);

    static List<JdbcSource> all(Database database) {
        int queries = ReaderParameters.queries(database.entry()).size();
        return Stream.<JdbcSource>concat(
                        database.tables().stream().map(table -> new Table(database, table)),
                        IntStream.range(0, queries).mapToObj(index -> new Query(database, index)))
                .toList();
    }

    /** The name of each table, and the empty text for each query. */
    static List<String> tables(List<JdbcSource> sources) {
        return sources.stream()
                .map(source -> source instanceof Table ? source.name() : "")
                .toList();
    }

    static JdbcSource of(Dialect dialect, Config config, State state, Context context) {
        Database database = Database.of(dialect, config, config.get(ReaderParameters.CONNECTION), state, context);
        String columns = state.has("columns") ? state.text("columns") : "";
        String own = state.has("own") ? state.text("own") : "";
        return state.has("table")
                ? new Table(database, state.text("table"), columns, own)
                : new Query(database, (int) state.number("query"));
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
            String listed = String.join(",", config().get(ReaderParameters.COLUMN));
            return !SEES_OTHER_ROWS.matcher(listed).find()
                    && !COUNTS_ROWS
                            .matcher(config().get(ReaderParameters.WHERE))
                            .find();
        }

        boolean callsFunctions() {
            return config().get(ReaderParameters.COLUMN).stream().anyMatch(column -> column.contains("("));
        }

        /** Finds the aggregates that have no well-known name: only they make a row of none. */
        boolean aggregates(Session session) throws SQLException {
            return callsFunctions()
                    && !session.texts(unfiltered().and("1 = 0").sql()).isEmpty();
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
            return dialect().reading().hinted(rows().and(range), config()).sql();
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
                Catalog catalog = dialect().catalog();
                List<Column> described = rows().columns().equals("*")
                        ? catalog.describeTable(session, name, sql(""))
                        : catalog.describe(session, sql(""));
                return dialect().types().schema(name, described, catalog.primaryKey(session, name));
            } catch (SQLException e) {
                throw explain(session, e);
            }
        }

        /** With a condition, finding the first rows might take as long as reading them all. */
        void checkValues(Session session) {
            try {
                if (config().get(ReaderParameters.WHERE).isBlank()) {
                    dialect().reading().checkValues(session, sql(""), database.isSameProduct());
                }
            } catch (DataException e) {
                throw database.entry().error(Database.TABLE, name + " has " + e.getMessage());
            } catch (SQLException e) {
                throw explain(session, e);
            }
        }

        Selection rows() {
            return unfiltered().and(own).and(withoutSemicolon(config().get(ReaderParameters.WHERE)));
        }

        private Selection unfiltered() {
            String listed = String.join(",", ReaderParameters.columns(config()));
            return new Selection(columns.isEmpty() ? listed : columns, name, List.of());
        }

        /** Finds the parameter at fault, by trying less of the query. */
        private JobException explain(Session session, SQLException error) {
            String what = "cannot read " + name;
            if (!dialect().catalog().accepts(session, unfiltered().of("1").sql())) {
                return database.failure(place(), what, error, "check the table's name");
            }
            return dialect().catalog().accepts(session, unfiltered().sql())
                    ? database.failure(ReaderParameters.WHERE, what, error, "correct the condition")
                    : database.failure(ReaderParameters.COLUMN, what, error, "check the columns' names");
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
            return database.entry().place(ReaderParameters.QUERY_SQL);
        }

        @Override
        public String sql(String range) {
            return withoutSemicolon(ReaderParameters.queries(database.entry()).get(index));
        }

        @Override
        public State state() {
            return database.state().with("query", index);
        }

        @Override
        public Schema describe(Session session) {
            try {
                // An outer join may give null in a column that has none.
                List<Schema.Column> columns = dialect().catalog().describe(session, sql("")).stream()
                        .map(column ->
                                dialect().types().of(column.with(true, false)).portable())
                        .toList();
                return new Schema(name(), "", columns, List.of());
            } catch (SQLException e) {
                throw database.failure(place(), "cannot run query " + (index + 1), e, "correct the query");
            }
        }
    }
}
