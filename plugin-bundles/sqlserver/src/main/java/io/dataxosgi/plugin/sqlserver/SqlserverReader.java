package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import org.osgi.service.component.annotations.Component;

/** Reads Microsoft SQL Server. */
@Component(service = Reader.class)
@DataxPlugin("sqlserverreader")
public final class SqlserverReader extends JdbcReader {
    public SqlserverReader() {
        super(SqlserverConnector.dialect());
    }
}
