package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Writer;
import org.osgi.service.component.annotations.Component;

/** Writes Oracle Database. */
@Component(service = Writer.class)
@DataxPlugin("oraclewriter")
public final class OracleWriter extends JdbcWriter {
    public OracleWriter() {
        super(OracleConnector.dialect());
    }
}
