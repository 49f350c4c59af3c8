package io.dataxosgi.plugin.transformers;

import static java.nio.charset.StandardCharsets.UTF_8;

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
        byte[] filler = pad.repeat(length / pad.length() + 1).getBytes(UTF_8);
        Span whole = new Span(0, length);
        return Operation.nullAsEmpty((text, from, end, out) -> {
            Span missing = new Span(0, Math.max(0, length - Span.units(text, from, end)));
            if (left) {
                missing.keep(filler, 0, filler.length, out);
            }
            whole.keep(text, from, end, out);
            if (!left) {
                missing.keep(filler, 0, filler.length, out);
            }
        });
    }
}
