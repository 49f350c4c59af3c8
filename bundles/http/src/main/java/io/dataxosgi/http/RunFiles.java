package io.dataxosgi.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.dataxosgi.api.job.RunStatus;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** A run's log and its rejected rows. Either may be larger than the heap. */
record RunFiles(JobRoutes jobs) {

    void log(Exchange exchange) throws IOException {
        Optional<Path> log = jobs.find(exchange).logFile().filter(Files::exists);
        int tail = exchange.number("tail", 0, 0, Integer.MAX_VALUE);
        OutputStream out = exchange.stream("text/plain; charset=UTF-8");
        if (log.isPresent()) {
            long skipped = tail == 0 ? 0 : Files.size(log.get()) - tail;
            try (InputStream in = new BufferedInputStream(Files.newInputStream(log.get()))) {
                if (skipped > 0) {
                    in.skipNBytes(skipped - 1);
                    skipLine(in);
                }
                in.transferTo(out);
            }
        }
    }

    private static void skipLine(InputStream in) throws IOException {
        int next;
        do {
            next = in.read();
        } while (next >= 0 && next != '\n');
    }

    /** One row at a time is in memory. */
    void rejected(Exchange exchange) throws IOException {
        RunStatus run = jobs.find(exchange);
        long first = exchange.number("offset", 0, 0, Integer.MAX_VALUE);
        long end = first + exchange.number("limit", 100, 1, 10_000);
        OutputStream out = exchange.stream(Exchange.JSON);
        out.write(("{\"total\":" + run.figures().recordsDirty() + ",\"rows\":[").getBytes(UTF_8));
        long seen = 0;
        for (Path file : run.rejectedFiles()) {
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
                for (String line = lines.readLine(); line != null && seen < end; line = lines.readLine()) {
                    Optional<JsonObject> row = parse(line);
                    if (row.isPresent() && seen++ >= first) {
                        out.write(((seen > first + 1 ? "," : "") + row.get()).getBytes(UTF_8));
                    }
                }
            } catch (NoSuchFileException e) {
                // Its user has removed it, or the run has just ended and joined its parts.
            }
        }
        out.write("]}\n".getBytes(UTF_8));
    }

    /** A line may be half written, or spoilt by someone who is mending the file. */
    private static Optional<JsonObject> parse(String line) {
        try {
            return JsonParser.parseString(line) instanceof JsonObject row ? Optional.of(row) : Optional.empty();
        } catch (JsonParseException e) {
            return Optional.empty();
        }
    }
}
