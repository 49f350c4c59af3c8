package io.dataxosgi.plugin.doris;

import io.dataxosgi.kit.streamload.Product;
import io.dataxosgi.kit.streamload.StreamLoadWriter;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Writer;
import org.osgi.service.component.annotations.Component;

/** Writes Apache Doris. */
@Component(service = Writer.class)
@DataxPlugin("doriswriter")
public final class DorisWriter extends StreamLoadWriter {
    public DorisWriter() {
        super(new Product(
                "Doris", "line_delimiter", Product.bytes("batchSize", 90 << 20), 30_000, "datax_doris_writer_"));
    }
}
