package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Writer;
import org.osgi.service.component.annotations.Component;

/** Writes ClickHouse. */
@Component(service = Writer.class)
@DataxPlugin("clickhousewriter")
public final class ClickhouseWriter extends JdbcWriter {
    public ClickhouseWriter() {
        super(ClickhouseConnector.dialect());
    }
}
