package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import org.osgi.service.component.annotations.Component;

/** Reads any database that has a driver in {@code deploy/}. */
@Component(service = Reader.class)
@DataxPlugin("rdbmsreader")
public final class RdbmsReader extends JdbcReader {
    public RdbmsReader() {
        super(RdbmsConnector.dialect());
    }
}
