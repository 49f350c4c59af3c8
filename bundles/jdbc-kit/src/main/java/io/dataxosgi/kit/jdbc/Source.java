package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One table or query of a reader. */
sealed interface Source {
    Database database();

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

    static List<Source> all(Database database) {
        int queries = JdbcReader.queries(database.entry()).size();
        return Stream.<Source>concat(
                        database.tables().stream().map(table -> new Table(database, table)),
                        IntStream.range(0, queries).mapToObj(index -> new Query(database, index)))
                .toList();
    }

    static Source of(Database database, State state) {
        return state.has("table")
                ? new Table(database, state.text("table"))
                : new Query(database, (int) state.number("query"));
    }

    default void read(State split, ReadOptions options, Context context, RowSender out) {
        out.source(name());
        try {
            database().stream(
                    context, this instanceof Table && options.encoding().isEmpty(), session -> {
                        Optional<OrderedRead> ordered =
                                context.guarantee() == Guarantee.RESUMABLE && this instanceof Table table
                                        ? OrderedRead.of(session, table, split)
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

    record Table(Database database, String name) implements Source {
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
            return database.state().with("table", name);
        }

        @Override
        public Schema describe(Session session) {
            try {
                Dialect dialect = session.dialect();
                return Column.schema(
                        name, dialect, dialect.describe(session, sql("")), dialect.primaryKey(session, name));
            } catch (SQLException e) {
                throw blame(session, e);
            }
        }

        Selection rows() {
            return unfiltered().and(withoutSemicolon(database.config().get(JdbcReader.WHERE)));
        }

        private Selection unfiltered() {
            return new Selection(String.join(",", database.config().get(JdbcReader.COLUMN)), name, List.of());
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

    record Query(Database database, int index) implements Source {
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
