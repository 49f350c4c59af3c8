package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Writer;
import org.osgi.service.component.annotations.Component;

/** Writes PostgreSQL. */
@Component(service = Writer.class)
@DataxPlugin("postgresqlwriter")
public final class PostgresqlWriter extends JdbcWriter {
    public PostgresqlWriter() {
        super(PostgresqlConnector.dialect());
    }
}
