package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Writer;
import org.osgi.service.component.annotations.Component;

/** Writes Microsoft SQL Server. */
@Component(service = Writer.class)
@DataxPlugin("sqlserverwriter")
public final class SqlserverWriter extends JdbcWriter {
    public SqlserverWriter() {
        super(SqlserverConnector.dialect());
    }
}
