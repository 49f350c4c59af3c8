package com.example.datax;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Writes each row as a line of URL-encoded values between commas. Each task adds a file. */
@Component
@DataxPlugin("linewriter")
public final class LineWriter implements Writer {
    private static final Parameter<String> PATH =
            Parameter.text("path", "The folder to write to.").required();

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Writes lines of URL-encoded values.", PATH);
    }

    @Override
    public Task task(Config config, State split, WriteContext context) throws IOException {
        Path folder = Files.createDirectories(context.resolve(config.get(PATH)));
        Path file = Files.createFile(folder.resolve(context.runId() + "-" + context.taskId() + ".txt"));
        return batch -> {
            StringBuilder lines = new StringBuilder();
            for (Row row : batch) {
                try {
                    lines.append(line(row));
                } catch (DataException e) {
                    context.reject(row, e);
                }
            }
            Files.writeString(file, lines, StandardOpenOption.APPEND, StandardOpenOption.DSYNC);
        };
    }

    /** Throws if a value has no text, as with null or binary data. */
    private static String line(Row row) {
        return IntStream.range(0, row.width())
                .mapToObj(column -> URLEncoder.encode(row.asString(column), UTF_8))
                .collect(Collectors.joining(",", "", "\n"));
    }
}
