package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Checks and splits a reader's sources. It holds no connection between its steps, which may be hours apart. */
final class ReadJob implements Reader.Job {
    static final String RANGE = "range";
    static final String WRITER = "writer";

    private static final int MOST_RANGES = 10_000;
    private static final int RANGE_WEIGHT = 1000;

    private final Config config;
    private final List<Database> databases;
    private final JobContext context;
    private final String splitPk;
    private final List<Schema> schemas = new ArrayList<>();

    ReadJob(Config config, List<Database> databases, JobContext context) {
        this.config = config;
        this.databases = databases;
        this.context = context;
        splitPk = config.get(JdbcReader.SPLIT_PK).strip();
        databases.forEach(this::check);
    }

    @Override
    public List<Schema> schemas() {
        return schemas.stream().anyMatch(schema -> schema.columns().isEmpty()) ? List.of() : List.copyOf(schemas);
    }

    @Override
    public List<Split> split(int advice) {
        int channelsEach = (advice + schemas.size() - 1) / schemas.size();
        List<Split> splits = new ArrayList<>();
        for (Database database : databases) {
            List<Source> sources = Source.all(database);
            if (channelsEach == 1 || splitPk.isEmpty() || database.tables().isEmpty()) {
                sources.forEach(source -> splits.add(split(source, "", RANGE_WEIGHT)));
                continue;
            }
            long factor = sources.size() == 1 ? config.get(JdbcReader.SPLIT_FACTOR) : 1;
            try (Session session = database.open(Access.READ, context)) {
                for (Source source : sources) {
                    splits.addAll(
                            ranges(session, (Source.Table) source, (int) Math.min(MOST_RANGES, channelsEach * factor)));
                }
            }
        }
        return splits;
    }

    private void check(Database database) {
        try (Session session = database.open(Access.READ, context)) {
            for (Source source : Source.all(database)) {
                schemas.add(source.describe(session));
                if (source instanceof Source.Table table && !splitPk.isEmpty()) {
                    try {
                        new KeyRanges(session, table.rows(), splitPk).probe();
                    } catch (SQLException e) {
                        throw cannotSplit(table, e);
                    }
                }
            }
        }
    }

    private List<Split> ranges(Session session, Source.Table table, int count) {
        try {
            List<String> conditions = new KeyRanges(session, table.rows(), splitPk).conditions(count);
            // The last takes the null keys, which most tables do not have.
            return IntStream.range(0, conditions.size())
                    .mapToObj(i -> split(table, conditions.get(i), i < conditions.size() - 1 ? RANGE_WEIGHT : 1))
                    .toList();
        } catch (SQLException e) {
            throw cannotSplit(table, e);
        }
    }

    private Split split(Source source, String range, long weight) {
        return Split.of(source.state().with(RANGE, range).with(WRITER, context.peerName()))
                .inTable(source.name())
                .onResource(source.database().resource())
                .weighing(weight);
    }

    private JobException cannotSplit(Source.Table table, SQLException cause) {
        return table.database()
                .failure(
                        config.place(JdbcReader.SPLIT_PK),
                        "cannot split " + table.name() + " by " + splitPk,
                        cause,
                        "name one column that can be ordered, or remove splitPk");
    }
}
