package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Writer;
import org.osgi.service.component.annotations.Component;

/** Writes Oracle Database. */
@Component(service = Writer.class)
@DataxPlugin("oraclewriter")
public final class OracleWriter extends JdbcWriter {
    public OracleWriter() {
        this(OracleDialect.create());
    }

    OracleWriter(Dialect dialect) {
        super(dialect);
    }
}
