package io.dataxosgi.plugin.starrocks;

import io.dataxosgi.kit.streamload.Product;
import io.dataxosgi.kit.streamload.StreamLoadWriter;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Writer;
import org.osgi.service.component.annotations.Component;

/** Writes StarRocks. */
@Component(service = Writer.class)
@DataxPlugin("starrockswriter")
public final class StarrocksWriter extends StreamLoadWriter {
    public StarrocksWriter() {
        super(new Product("StarRocks", "row_delimiter", Product.bytes("maxBatchSize", 5 << 20), 300_000, ""));
    }
}
