package io.dataxosgi.plugin.txtfile;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.text.OutputNames;
import io.dataxosgi.kit.text.OutputPlan;
import io.dataxosgi.kit.text.TextOutput;
import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One task's file, written under a hidden name. It survives the task only as far as it has reached the disk. */
final class StagedFile implements Writer.Task {
    /** The receipt's key for the file's own name, which no other task's has. */
    static final String NAME = "name";
    /** The receipt's key for the name under which it is published, if that is another. */
    static final String PUBLISHED = "published";

    private static final String LENGTH = "length";
    private static final int BUFFER_SIZE = 1 << 16;

    private final Path folder;
    private final OutputPlan.Slot slot;
    private final Config config;
    private final WriteContext context;
    private String name;
    /** The bytes that a checkpoint covers; -1 before the first. */
    private long sealed = -1;

    private @Nullable FileChannel channel;
    private @Nullable TextOutput output;

    StagedFile(Path folder, OutputPlan.Slot slot, Config config, WriteContext context) {
        this.folder = folder;
        this.slot = slot;
        this.name = new OutputNames(slot.fileName()).next();
        this.config = config;
        this.context = context;
    }

    /** Goes on with the file of an earlier attempt. If that is gone, the task starts again. */
    @Override
    public Optional<Sealed> resume(Optional<Sealed> journalled) {
        State receipt = journalled.map(Sealed::receipt).orElse(State.EMPTY);
        try {
            if (!receipt.has(NAME)
                    || !Files.exists(file(receipt.text(NAME)))
                    || Files.size(file(receipt.text(NAME))) < receipt.number(LENGTH)) {
                return Optional.empty();
            }
        } catch (IOException e) {
            throw failure(e);
        }
        name = receipt.text(NAME);
        sealed = receipt.number(LENGTH);
        return journalled;
    }

    @Override
    public void write(RowBatch batch) {
        try {
            output().write(batch);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Where a file cannot be continued, a failed attempt starts from the first row, and only the last checkpoint counts. */
    @Override
    public State seal(Checkpoint checkpoint) {
        if (!checkpoint.isLast() && !TextOutput.hasParts(config)) {
            return State.EMPTY;
        }
        try {
            if (checkpoint.isLast()) {
                output().finish();
                sealed = requireNonNull(channel).position();
            } else {
                output().endPart();
                sealed = requireNonNull(channel).position();
                output().startPart();
            }
        } catch (IOException e) {
            throw failure(e);
        }
        State receipt = State.EMPTY.with(NAME, name).with(LENGTH, sealed);
        return slot.published().isEmpty() ? receipt : receipt.with(PUBLISHED, slot.published());
    }

    @Override
    public void close() throws IOException {
        if (channel != null) {
            channel.close();
            if (sealed < 0) {
                Files.deleteIfExists(file(name));
            }
        }
    }

    private TextOutput output() throws IOException {
        if (output == null) {
            FileChannel opened = FileChannel.open(
                    file(name),
                    sealed < 0 ? StandardOpenOption.CREATE_NEW : StandardOpenOption.WRITE,
                    StandardOpenOption.WRITE);
            channel = opened;
            opened.truncate(Math.max(0, sealed)).position(Math.max(0, sealed));
            output = TextOutput.open(
                    config,
                    slot.published().isEmpty() ? name : slot.published().replaceFirst("(?i)(?<=.)\\.zip$", ""),
                    slot.header(),
                    forcedOnClose(opened),
                    sealed >= 0 || slot.continued(),
                    context);
        }
        return output;
    }

    /** The file stays open, for the next part. */
    private static OutputStream forcedOnClose(FileChannel channel) {
        return new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_SIZE) {
            @Override
            public void close() throws IOException {
                flush();
                channel.force(true);
            }
        };
    }

    private Path file(String published) {
        return folder.resolve(OutputNames.staged(published, OutputNames.tag(context)));
    }

    private JobException failure(IOException cause) {
        return config.error(TxtFileWriter.PATH, "cannot write to " + folder + ": " + FileFaults.describe(cause), cause);
    }
}
