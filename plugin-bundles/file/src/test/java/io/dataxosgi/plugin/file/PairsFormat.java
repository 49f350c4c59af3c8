package io.dataxosgi.plugin.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A third party's format: a key and a value on each line. */
final class PairsFormat implements FileFormat {
    private static final Parameter<String> SIGN =
            Parameter.text("sign", "What follows the key.").orElse("=");

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("A key and a value on each line.", SIGN);
    }

    @Override
    public Input input(Config config, Context context) {
        return new Input() {
            @Override
            public List<Schema> schemas() {
                return List.of(new Schema(
                        "", List.of(new Schema.Column("k", Kind.TEXT), new Schema.Column("v", Kind.TEXT)), List.of()));
            }

            @Override
            public void read(InputFile file, State split, RowSender out) throws IOException {
                try (BufferedReader lines = new BufferedReader(new InputStreamReader(file.open(0), UTF_8))) {
                    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                        Stream.of(line.split(Pattern.quote(config.get(SIGN)), 2))
                                .forEach(out::add);
                        out.send();
                    }
                }
            }
        };
    }

    @Override
    public Optional<Output> output(Config config) {
        return Optional.of((file, context) -> batch -> {
            for (Row row : batch) {
                file.stream().write((row.asString(0) + config.get(SIGN) + row.asString(1) + "\n").getBytes(UTF_8));
            }
        });
    }
}
