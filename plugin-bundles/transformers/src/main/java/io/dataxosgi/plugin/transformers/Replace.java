package io.dataxosgi.plugin.transformers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Transformer;
import org.osgi.service.component.annotations.Component;

/** Replaces a part of a text, found by its position. */
@Component(service = Transformer.class)
@DataxPlugin("dx_replace")
public final class Replace extends ColumnTransformer {
    public Replace() {
        super("Replaces a part of a column's text.", "start", "length", "replacement");
    }

    @Override
    Operation compile(Settings settings) {
        Span span = Span.of(settings);
        byte[] replacement = settings.text(2).getBytes(UTF_8);
        return Operation.keepingNull((text, from, end, out) -> span.replace(text, from, end, replacement, out));
    }
}
