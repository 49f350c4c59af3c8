package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import java.sql.SQLException;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Reads PostgreSQL. */
@Component(service = Reader.class)
@DataxPlugin("postgresqlreader")
public final class PostgresqlReader extends JdbcReader {
    public PostgresqlReader() {
        super(PostgresqlDialect.create());
    }

    @Deactivate
    void deactivate() throws SQLException {
        PostgresqlConnector.release();
    }
}
