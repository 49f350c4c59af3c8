package io.dataxosgi.kit.jdbc;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.source.JdbcSource;
import io.dataxosgi.kit.jdbc.source.ReadJob;
import io.dataxosgi.kit.jdbc.source.ReadTask;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the tables or queries of one kind of database. */
public abstract class JdbcReader implements Reader {

    private final Dialect dialect;

    protected JdbcReader(Dialect dialect) {
        this.dialect = dialect;
    }

    @Override
    public final PluginSpec spec() {
        return PluginSpec.of(
                        "Reads tables or queries of " + dialect.connector().product() + ".",
                        Database.USERNAME,
                        Database.PASSWORD,
                        ReaderParameters.CONNECTION,
                        ReaderParameters.COLUMN,
                        ReaderParameters.TABLE_PATTERN,
                        ReaderParameters.EXCLUDE_PATTERN,
                        ReaderParameters.WHERE,
                        ReaderParameters.INCREMENTAL,
                        ReaderParameters.SPLIT_PK,
                        ReaderParameters.SPLIT_FACTOR,
                        ReaderParameters.FETCH_SIZE,
                        Database.SESSION,
                        ReaderParameters.MANDATORY_ENCODING,
                        ReaderParameters.PRE_SQL,
                        ReaderParameters.BULK)
                .with(dialect.snapshots().isPresent() ? List.of(ReaderParameters.SNAPSHOT) : List.of())
                .with(dialect.parameters())
                .with(dialect.reading().parameters())
                .serving(dialect.connector().schemes());
    }

    @Override
    public final void validate(Config config, Validation validation) {
        List<Config> entries = config.get(ReaderParameters.CONNECTION);
        Database.validate(dialect, config, entries, validation);
        boolean queries = !ReaderParameters.queries(entries.get(0)).isEmpty();
        for (Config entry : entries) {
            boolean hasQueries = !ReaderParameters.queries(entry).isEmpty();
            if (config.has(ReaderParameters.TABLE_PATTERN)) {
                if (hasQueries || Database.namesTables(entry)) {
                    validation.error(entry.place(), "tablePattern chooses the tables, so leave out table and querySql");
                }
            } else if (hasQueries == Database.namesTables(entry)) {
                validation.error(entry.place(), "give either table or querySql" + (hasQueries ? ", not both" : ""));
            } else if (hasQueries != queries) {
                validation.error(entry.place(), "all connections must use table, or all querySql");
            }
        }
        if (queries) {
            warnOfTableParameters(config, validation);
        } else {
            Database.checkStar(config, ReaderParameters.COLUMN, validation);
            if (SqlText.nonBlank(config.get(ReaderParameters.COLUMN)).isEmpty()) {
                validation.error(
                        config.place(ReaderParameters.COLUMN),
                        "is required with table: list the columns, or give [\"*\"]");
            }
        }
        config.find(ReaderParameters.INCREMENTAL).ifPresent(incremental -> {
            if (queries) {
                validation.error(
                        incremental.place(), "it needs a table; put the query into a view, or use table and where");
            }
            if (!ValueText.isSpan(incremental.find(ReaderParameters.LOOKBACK).orElse("0"))) {
                validation.error(
                        incremental.place(ReaderParameters.LOOKBACK),
                        "give a number, or a span such as 30s, 10m, 2h or 1d");
            }
        });
        try {
            ReaderParameters.encoding(config);
        } catch (IllegalArgumentException e) {
            validation.error(
                    config.place(ReaderParameters.MANDATORY_ENCODING),
                    "unknown charset; use a name such as UTF-8 or GBK");
        }
    }

    @Override
    public final Traits traits(Config config) {
        Traits traits = Database.traits(dialect, config, config.get(ReaderParameters.CONNECTION));
        List<String> queries = config.get(ReaderParameters.CONNECTION).stream()
                .flatMap(entry -> ReaderParameters.queries(entry).stream())
                .toList();
        return traits.withColumns(
                        traits.columns(),
                        queries.isEmpty()
                                ? traits.takesAllColumns()
                                : queries.stream().allMatch(SqlText::selectsStar))
                .withSplitColumn(config.get(ReaderParameters.SPLIT_PK)
                        .replaceAll("^.*\\.|[\"`\\[\\]]", "")
                        .strip());
    }

    private static void warnOfTableParameters(Config config, Validation validation) {
        String message = "has no effect with querySql";
        if (!SqlText.nonBlank(config.get(ReaderParameters.COLUMN)).isEmpty()) {
            validation.warning(config.place(ReaderParameters.COLUMN), message);
        }
        Stream.of(ReaderParameters.WHERE, ReaderParameters.SPLIT_PK)
                .filter(parameter -> !config.get(parameter).isBlank())
                .forEach(parameter -> validation.warning(config.place(parameter), message));
    }

    @Override
    public final Job job(Config config, JobContext context) {
        return new ReadJob(dialect, config, context);
    }

    @Override
    public final Task task(Config config, State split, TaskContext context) {
        return new ReadTask(JdbcSource.of(dialect, config, split, context), split, context);
    }

    @Override
    public final Map<String, Object> parametersFor(Endpoint endpoint, Context context) {
        return new TableEndpoint(dialect, endpoint, context).forReader();
    }

    /** Declarative Services calls a method of this name when the bundle stops. */
    public final void deactivate() throws SQLException {
        dialect.connector().release();
    }
}
