package io.dataxosgi.plugin.doris;

import io.dataxosgi.kit.streamload.MysqlProtocolReader;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Reads Apache Doris. */
@Component(service = Reader.class)
@DataxPlugin("dorisreader")
public final class DorisReader extends MysqlProtocolReader {
    public DorisReader() {
        super("Doris");
    }

    @Deactivate
    void deactivate() {
        releaseDriver();
    }
}
