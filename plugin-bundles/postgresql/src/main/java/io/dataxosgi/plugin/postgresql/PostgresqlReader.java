package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import org.osgi.service.component.annotations.Component;

/** Reads PostgreSQL. */
@Component(service = Reader.class)
@DataxPlugin("postgresqlreader")
public final class PostgresqlReader extends JdbcReader {
    public PostgresqlReader() {
        super(PostgresqlConnector.dialect());
    }
}
