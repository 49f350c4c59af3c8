package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Writer;
import org.osgi.service.component.annotations.Component;

/** Writes MySQL and MariaDB. */
@Component(service = Writer.class)
@DataxPlugin("mysqlwriter")
public final class MysqlWriter extends JdbcWriter {
    public MysqlWriter() {
        super(MysqlConnector.dialect());
    }
}
