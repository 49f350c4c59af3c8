package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Reads Oracle Database. */
@Component(service = Reader.class)
@DataxPlugin("oraclereader")
public final class OracleReader extends JdbcReader {
    public OracleReader() {
        this(new OracleDialect());
    }

    OracleReader(OracleDialect dialect) {
        super(dialect);
    }

    @Override
    public PluginSpec spec() {
        return super.spec()
                .with(List.of(
                        OracleReading.HINT,
                        Parameter.real(
                                "samplePercentage",
                                "Has no effect: the sample for splitPk is sized by the table's statistics.",
                                0,
                                100)));
    }
}
