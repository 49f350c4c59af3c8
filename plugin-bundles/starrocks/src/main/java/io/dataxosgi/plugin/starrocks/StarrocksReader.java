package io.dataxosgi.plugin.starrocks;

import io.dataxosgi.kit.streamload.MysqlProtocolReader;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Reads StarRocks. */
@Component(service = Reader.class)
@DataxPlugin("starrocksreader")
public final class StarrocksReader extends MysqlProtocolReader {
    public StarrocksReader() {
        super("StarRocks");
    }

    @Deactivate
    void deactivate() {
        releaseDriver();
    }
}
