package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Writer;
import java.sql.SQLException;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Writes PostgreSQL. */
@Component(service = Writer.class)
@DataxPlugin("postgresqlwriter")
public final class PostgresqlWriter extends JdbcWriter {
    public PostgresqlWriter() {
        super(PostgresqlDialect.create());
    }

    @Deactivate
    void deactivate() throws SQLException {
        PostgresqlConnector.release();
    }
}
