package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Writes SQLite files. */
@Component(service = Writer.class)
@DataxPlugin("sqlitewriter")
public final class SqliteWriter extends JdbcWriter {
    public SqliteWriter() {
        super(SqliteConnector.dialect());
    }

    /**
     * In SQLite's default mode the reader's lock would block every commit, while the reader waits for the writer. So a file
     * that the job also reads keeps a write-ahead log while rows move.
     */
    @Override
    protected AutoCloseable beforeLoad(Config config, JobContext context) throws SQLException {
        Traits reader = context.peerTraits();
        List<String> stores = reader.product().equals(SqliteConnector.PRODUCT) ? reader.stores() : List.of();
        List<SqliteFile> sources = stores.stream()
                .map(url -> SqliteFile.of(new JdbcUrl(url), context))
                .toList();
        List<SqliteFile> switched = new ArrayList<>();
        for (Config entry : config.get(WriterParameters.CONNECTION)) {
            for (JdbcUrl url : Database.urls(entry)) {
                SqliteFile file = SqliteFile.of(url, context);
                if (sources.stream().anyMatch(file::isSameAs)
                        && !file.pragma("journal_mode").equals("wal")) {
                    file.pragma("journal_mode = wal");
                    switched.add(file);
                }
            }
        }
        return () -> {
            for (SqliteFile file : switched) {
                file.pragma("journal_mode = delete");
            }
        };
    }
}
