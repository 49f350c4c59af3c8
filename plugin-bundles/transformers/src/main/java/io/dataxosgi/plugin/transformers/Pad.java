package io.dataxosgi.plugin.transformers;

import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Transformer;
import org.osgi.service.component.annotations.Component;

/** Brings a text to a fixed length. */
@Component(service = Transformer.class)
@DataxPlugin("dx_pad")
public final class Pad extends ColumnTransformer {
    private static final int MAX_LENGTH = 1 << 20;

    public Pad() {
        super("Pads or cuts a column's text to a fixed length.", "side", "length", "pad");
    }

    @Override
    Operation compile(Settings settings) {
        boolean left = settings.choice(0, "l", "r").equals("l");
        int length = settings.integer(1, MAX_LENGTH);
        String pad = settings.nonEmpty(2);
        String filler = pad.repeat(length / pad.length() + 1);
        return Operation.nullAsEmpty(text -> {
            if (text.length() >= length) {
                return new Span(0, length).in(text);
            }
            String padding = new Span(0, length - text.length()).in(filler);
            return left ? padding + text : text + padding;
        });
    }
}
