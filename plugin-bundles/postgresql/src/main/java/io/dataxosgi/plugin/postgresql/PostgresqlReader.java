package io.dataxosgi.plugin.postgresql;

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
import org.osgi.service.component.annotations.Deactivate;

/** Reads PostgreSQL. */
@Component(service = Reader.class)
@DataxPlugin("postgresqlreader")
public final class PostgresqlReader extends JdbcReader {
    public PostgresqlReader() {
        super(new PostgresqlDialect());
    }

    @Override
    public PluginSpec spec() {
        return super.spec().with(List.of(RowSecurity.VISIBLE_ROWS_ONLY));
    }

    @Override
    public void checkSources(Session session, Config config, Map<String, String> queries) throws SQLException {
        RowSecurity.check(session, config, queries);
        SessionZoneCheck.check(session, queries);
    }

    @Deactivate
    void deactivate() throws SQLException {
        PostgresqlConnector.release();
    }
}
