package io.dataxosgi.plugin.txtfile;

import io.dataxosgi.kit.text.OutputNames;
import io.dataxosgi.kit.text.TextOutput;
import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.RowBatch;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** One task's file, written under a hidden name. It survives the task only if all of it reached the disk. */
final class StagedFile implements Writer.Task {
    /** The receipt's key for the name under which the file is to be published. */
    static final String NAME = "name";

    private static final int BUFFER_SIZE = 1 << 16;

    private final Path file;
    private final String name;
    private final Config config;
    private final FileChannel channel;
    private final TextOutput output;
    private boolean complete;

    StagedFile(Path folder, String name, Config config, WriteContext context) {
        this.file = folder.resolve(OutputNames.staged(name, context.runId()));
        this.name = name;
        this.config = config;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            output = new TextOutput(config, name, forcedOnClose(channel), context);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static OutputStream forcedOnClose(FileChannel channel) {
        return new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_SIZE) {
            @Override
            public void close() throws IOException {
                flush();
                channel.force(true);
                channel.close();
            }
        };
    }

    @Override
    public void write(RowBatch batch) {
        try {
            output.write(batch);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** A failed attempt starts a new file from the first row, so only the last checkpoint has anything to keep. */
    @Override
    public State seal(Checkpoint checkpoint) {
        if (!checkpoint.isLast()) {
            return State.EMPTY;
        }
        try {
            output.finish();
        } catch (IOException e) {
            throw failure(e);
        }
        complete = true;
        return State.EMPTY.with(NAME, name);
    }

    @Override
    public void close() throws IOException {
        if (!complete) {
            try (channel) {
                Files.deleteIfExists(file);
            }
        }
    }

    private JobException failure(IOException cause) {
        return config.error(
                TxtFileWriter.PATH, "cannot write to " + file.getParent() + ": " + FileFaults.describe(cause), cause);
    }
}
