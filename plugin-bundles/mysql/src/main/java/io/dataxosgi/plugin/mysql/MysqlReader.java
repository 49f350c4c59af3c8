package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import org.osgi.service.component.annotations.Component;

/** Reads MySQL and MariaDB. */
@Component(service = Reader.class)
@DataxPlugin("mysqlreader")
public final class MysqlReader extends JdbcReader {

    public MysqlReader() {
        super(MysqlConnector.dialect());
    }
}
