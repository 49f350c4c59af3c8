package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import java.sql.SQLException;
import java.util.List;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Writes SQLite files. */
@Component(service = Writer.class)
@DataxPlugin("sqlitewriter")
public final class SqliteWriter extends JdbcWriter {
    public SqliteWriter() {
        super(new SqliteDialect());
    }

    @Override
    public Job job(Config config, JobContext context) {
        Job job = super.job(config, context);
        if (!context.peerName().equals("sqlitereader")) {
            return job;
        }
        List<SqliteFile> sources = files(context.peerConfig(), context);
        List<SqliteFile> shared = files(config, context).stream()
                .filter(target -> sources.stream().anyMatch(target::isSameAs))
                .toList();
        return shared.isEmpty() ? job : new SharedFileJob(job, shared);
    }

    @Deactivate
    void deactivate() throws SQLException {
        SqliteFile.releaseDriver();
    }

    private static List<SqliteFile> files(Config config, Context context) {
        return urls(config).stream().map(url -> SqliteFile.of(url, context)).toList();
    }
}
