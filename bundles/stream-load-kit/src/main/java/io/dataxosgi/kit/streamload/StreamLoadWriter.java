package io.dataxosgi.kit.streamload;

import io.dataxosgi.kit.http.Http;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.tls.Trust;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import java.util.Optional;

/** Writes one table by Stream Load. */
public abstract class StreamLoadWriter implements Writer {
    private final Product product;

    protected StreamLoadWriter(Product product) {
        this.product = product;
    }

    /** Declarative Services calls a method of this name when the bundle stops. */
    public final void deactivate() {
        new MysqlProtocolConnector(product.name()).release();
    }

    @Override
    public final PluginSpec spec() {
        String description = "Writes to a table of " + product.name() + " by Stream Load.";
        Parameter<?> queue =
                Parameter.json("flushQueueLength", "Has no effect: each channel sends one load at a time.");
        return PluginSpec.of(description, StreamLoadClient.LOAD_URL, StreamLoadClient.USERNAME, Database.PASSWORD)
                .with(StreamLoadTable.PARAMETERS)
                .with(List.of(WriterParameters.COLUMN, StreamLoadJob.PRE_SQL, StreamLoadJob.POST_SQL))
                .with(List.of(StreamLoadFormat.LOAD_PROPS, StreamLoadTask.MAX_BATCH_ROWS, product.batchBytes()))
                .with(List.of(product.flushInterval(), product.prefix(), Trust.CA_FILE, queue));
    }

    @Override
    public final void validate(Config config, Validation validation) {
        if (config.get(StreamLoadClient.LOAD_URL).stream()
                .anyMatch(address -> Http.server(address).isEmpty())) {
            validation.error(
                    config.place(StreamLoadClient.LOAD_URL), "write each server as HOST:PORT, as an item of its own");
        }
        List<String> columns = config.get(WriterParameters.COLUMN);
        Database.checkStar(config, WriterParameters.COLUMN, validation);
        if (!config.get(product.prefix()).matches("[\\w-]{0,90}")) {
            validation.error(config.place(product.prefix()), "use up to 90 letters, digits, hyphens and underscores");
        }
        Optional<JdbcUrl> url = StreamLoadTable.of(config).url();
        if (StreamLoadJob.needsSql(config)) {
            String missing =
                    "is required with preSql, postSql or the column \"*\"; write jdbc:mysql://HOST:9030/DATABASE";
            url.map(product.connector()::urlProblem)
                    .orElse(Optional.of(missing))
                    .ifPresent(problem -> validation.error(config.place(StreamLoadTable.JDBC_URL), problem));
        }
        new StreamLoadFormat(product, config, columns);
    }

    @Override
    public final Job job(Config config, JobContext context) {
        return new StreamLoadJob(product, config, context, false);
    }

    @Override
    public final Optional<Job> replayJob(Config config, JobContext context) {
        return Optional.of(new StreamLoadJob(product, config, context, true));
    }

    @Override
    public final Task task(Config config, State split, WriteContext context) {
        return new StreamLoadTask(product, config, split, context);
    }
}
