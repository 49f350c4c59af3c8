package com.example.datax;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Reads what {@link LineWriter} writes. Each file is a task. */
@Component
@DataxPlugin("linereader")
public final class LineReader implements Reader {
    private static final Parameter<String> PATH =
            Parameter.text("path", "The folder to read.").required();

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Reads lines of URL-encoded values.", PATH);
    }

    @Override
    public Job job(Config config, JobContext context) {
        Path folder = context.resolve(config.get(PATH));
        try (Stream<Path> files = Files.list(folder)) {
            List<Split> splits = files.sorted()
                    .map(file -> Split.of(State.EMPTY.with("file", file.toString())))
                    .toList();
            return advice -> splits;
        } catch (IOException e) {
            throw config.error(PATH, "cannot list " + folder + "; name a folder that you may read", e);
        }
    }

    @Override
    public Task task(Config config, State split, TaskContext context) {
        return out -> {
            out.source(split.text("file"));
            try (BufferedReader in = Files.newBufferedReader(Path.of(split.text("file")))) {
                in.lines().forEach(line -> send(line, out));
            }
        };
    }

    private static void send(String line, RowSender out) {
        try {
            Stream.of(line.split(",", -1)).forEach(cell -> out.add(URLDecoder.decode(cell, UTF_8)));
        } catch (IllegalArgumentException e) {
            out.reject(new DataException("bad escape", "write a percent sign as %25"), List.of(line));
            return;
        }
        out.send();
    }
}
