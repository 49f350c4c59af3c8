package io.dataxosgi.plugin.transformers;

import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Transformer;
import org.osgi.service.component.annotations.Component;

/** Keeps a part of a text. */
@Component(service = Transformer.class)
@DataxPlugin("dx_substr")
public final class Substring extends ColumnTransformer {
    public Substring() {
        super("Keeps a part of a column's text.", "start", "length");
    }

    @Override
    Operation compile(Settings settings) {
        return Operation.keepingNull(Span.of(settings)::keep);
    }
}
