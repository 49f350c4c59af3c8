package io.dataxosgi.commands;

import io.dataxosgi.spi.Endpoint.Existing;
import io.dataxosgi.spi.JobException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Stands for {@code -} in a copy, by temporary files. So the source can be read twice, any format will do, and a copy that
 * fails prints no row.
 */
final class StandardStreams {
    static final String NAME = "-";

    private final String from;
    private final String to;
    private final Path folder;

    StandardStreams(String from, String to) {
        this.from = from;
        this.to = to;
        // The launcher removes its temporary folder also after a signal.
        this.folder = Path.of(System.getProperty("java.io.tmpdir"), "streams");
    }

    /** The options for these ends. A load from a stream cannot be continued, so it shows all of its rows or none. */
    void complete(Map<String, String> options) {
        if (from.equals(NAME)) {
            options.put("atomic", "yes");
        }
        if (to.equals(NAME) && !options.containsKey("format")) {
            options.putIfAbsent("to-format", "csv");
        }
    }

    Existing existing(Existing wanted) {
        return to.equals(NAME) ? Existing.REFUSE : wanted;
    }

    /** Reads standard input to its end, if that is the source. */
    String source() {
        if (!from.equals(NAME)) {
            return from;
        }
        try {
            Files.copy(System.in, Files.createDirectories(folder).resolve("stdin"));
            return folder.resolve("stdin").toString();
        } catch (IOException e) {
            throw new JobException(
                    "cannot keep standard input (" + e.getMessage() + "); set TMPDIR to a folder with room for it", e);
        }
    }

    String target() {
        return to.equals(NAME) ? folder.resolve("stdout").toString() : to;
    }

    /** Prints the rows, if standard output is the target. */
    void deliver() {
        try {
            if (to.equals(NAME)) {
                Files.copy(folder.resolve("stdout"), new FileOutputStream(FileDescriptor.out));
            }
        } catch (IOException e) {
            throw new JobException("standard output did not take all rows: " + e.getMessage(), e);
        }
    }

    private String hide(String text) {
        return text.replace(folder + "/", "");
    }

    /** A console whose messages leave the temporary folder out, and keep off standard output if that is for the rows. */
    Console hiddenFrom(Console console) {
        if (!from.equals(NAME) && !to.equals(NAME)) {
            return console;
        }
        PrintWriter err = hiding(console.err());
        return new Console(
                console.engine(),
                to.equals(NAME) ? err : hiding(console.out()),
                err,
                console.columns(),
                console.workingDirectory(),
                console.administrator(),
                console.ownProcess());
    }

    private PrintWriter hiding(PrintWriter shown) {
        return new PrintWriter(shown) {
            @Override
            public void write(String text, int offset, int length) {
                shown.write(hide(text.substring(offset, offset + length)));
            }
        };
    }

    /** The same for the failure of a step. */
    <T> T worded(Supplier<T> step) {
        try {
            return step.get();
        } catch (JobException e) {
            throw new JobException(hide(String.valueOf(e.getMessage())), e);
        }
    }
}
