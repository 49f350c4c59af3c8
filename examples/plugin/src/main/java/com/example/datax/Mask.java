package com.example.datax;

import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import org.osgi.service.component.annotations.Component;

/** Hides all but the end of a value, as receipts do with card numbers. */
@Component
@DataxPlugin("mask")
public final class Mask implements Transformer {
    private static final Parameter<Integer> COLUMN =
            Parameter.integer("columnIndex", "The column, from 0.", 0, 9999).required();
    private static final Parameter<Integer> KEEP =
            Parameter.integer("keep", "The characters to show.", 0, 99).orElse(4);

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Hides all but the last characters of a column.", COLUMN, KEEP);
    }

    @Override
    public Step step(Config config, TaskContext context) {
        int column = config.get(COLUMN);
        int keep = config.get(KEEP);
        return row -> {
            if (!row.isNull(column)) {
                String text = row.asString(column);
                int hidden = Math.max(0, text.codePointCount(0, text.length()) - keep);
                row.set(column, "*".repeat(hidden) + text.substring(text.offsetByCodePoints(0, hidden)));
            }
            return true;
        };
    }
}
