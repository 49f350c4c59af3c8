package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import org.osgi.service.component.annotations.Component;

/** Reads ClickHouse. */
@Component(service = Reader.class)
@DataxPlugin("clickhousereader")
public final class ClickhouseReader extends JdbcReader {
    public ClickhouseReader() {
        super(ClickhouseConnector.dialect());
    }
}
