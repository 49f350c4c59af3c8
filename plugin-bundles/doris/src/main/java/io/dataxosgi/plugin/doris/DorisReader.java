package io.dataxosgi.plugin.doris;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.streamload.MysqlProtocolConnector;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import org.osgi.service.component.annotations.Component;

/** Reads Apache Doris. */
@Component(service = Reader.class)
@DataxPlugin("dorisreader")
public final class DorisReader extends JdbcReader {
    public DorisReader() {
        super(MysqlProtocolConnector.dialect("Doris"));
    }
}
