package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import org.osgi.service.component.annotations.Component;

/** Reads Oracle Database. */
@Component(service = Reader.class)
@DataxPlugin("oraclereader")
public final class OracleReader extends JdbcReader {
    public OracleReader() {
        super(OracleConnector.dialect());
    }
}
