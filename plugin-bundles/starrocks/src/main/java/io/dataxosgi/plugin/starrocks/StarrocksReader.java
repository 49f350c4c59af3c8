package io.dataxosgi.plugin.starrocks;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.streamload.MysqlProtocolConnector;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import org.osgi.service.component.annotations.Component;

/** Reads StarRocks. */
@Component(service = Reader.class)
@DataxPlugin("starrocksreader")
public final class StarrocksReader extends JdbcReader {
    public StarrocksReader() {
        super(MysqlProtocolConnector.dialect("StarRocks"));
    }
}
