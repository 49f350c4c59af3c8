package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Writer;
import org.osgi.service.component.annotations.Component;

/** Writes any database that has a driver in {@code deploy/}. */
@Component(service = Writer.class)
@DataxPlugin("rdbmswriter")
public final class RdbmsWriter extends JdbcWriter {
    public RdbmsWriter() {
        super(RdbmsConnector.dialect());
    }
}
