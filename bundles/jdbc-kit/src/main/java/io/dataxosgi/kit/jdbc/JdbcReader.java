package io.dataxosgi.kit.jdbc;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.mirror.MirrorSource;
import io.dataxosgi.kit.jdbc.source.JdbcSource;
import io.dataxosgi.kit.jdbc.source.ReadJob;
import io.dataxosgi.kit.jdbc.source.ReadTask;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeReader;
import io.dataxosgi.spi.change.ChangeSource;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Reads the tables or queries of one kind of database. */
public abstract class JdbcReader implements ChangeReader {

    private final Dialect dialect;

    protected JdbcReader(Dialect dialect) {
        this.dialect = dialect;
    }

    @Override
    public final PluginSpec spec() {
        return ReaderParameters.spec(dialect);
    }

    @Override
    public final void validate(Config config, Validation validation) {
        ReaderParameters.validate(dialect, config, validation);
    }

    @Override
    public final Traits traits(Config config) {
        Traits traits = Database.traits(dialect, config, config.get(ReaderParameters.CONNECTION));
        List<String> queries = config.get(ReaderParameters.CONNECTION).stream()
                .flatMap(entry -> ReaderParameters.queries(entry).stream())
                .toList();
        boolean all = queries.isEmpty()
                ? ReaderParameters.columns(config).equals(List.of("*")) || traits.takesAllColumns()
                : queries.stream().allMatch(SqlText::selectsStar);
        String splitColumn = config.get(ReaderParameters.SPLIT_PK).replaceAll("^.*\\.|[\"`\\[\\]]", "");
        return traits.withColumns(traits.columns(), all).withSplitColumn(splitColumn.strip());
    }

    @Override
    public final Job job(Config config, JobContext context) {
        return new ReadJob(dialect, config, context);
    }

    @Override
    public final Mode mode(Config config) {
        return config.find(MigrationParameters.MIRROR)
                .filter(any -> dialect.changeLog().isPresent())
                .map(word -> word.equals("follow") ? Mode.FOLLOW : Mode.CATCH_UP)
                .orElse(Mode.LOAD);
    }

    @Override
    public final ChangeSource source(Config config, ChangeContext context) {
        return new MirrorSource(dialect, config, context);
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
