package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.vendor.RowSecurity;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Reads any database that has a driver in {@code deploy/}. */
@Component(service = Reader.class)
@DataxPlugin("rdbmsreader")
public final class RdbmsReader extends JdbcReader {
    public RdbmsReader() {
        super(new RdbmsDialect());
    }

    @Override
    public PluginSpec spec() {
        return super.spec().with(List.of(SNAPSHOT, RowSecurity.VISIBLE_ROWS_ONLY));
    }

    @Override
    public void checkSources(Session session, Config config, Map<String, String> queries) throws SQLException {
        if (((RdbmsDialect) session.dialect()).isPostgresql()) {
            RowSecurity.check(session, config, queries);
        }
    }
}
