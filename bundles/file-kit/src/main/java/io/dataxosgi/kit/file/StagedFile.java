package io.dataxosgi.kit.file;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.spi.file.OutputFile;
import io.dataxosgi.spi.row.RowBatch;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One task's file, written under a hidden name. It survives the task only as far as it is sealed. */
final class StagedFile implements Writer.Task {
    /** The receipt's key for the file's own name, which no other task's has. */
    static final String NAME = "name";

    /** The receipt's key for the name under which it is published, if that is another. */
    static final String PUBLISHED = "published";

    private static final String LENGTH = "length";

    private final AbstractFileWriter writer;
    private final Folder folder;
    private final FileFormat.Output format;
    private final OutputPlan.TaskFile file;
    private final Config config;
    private final WriteContext context;
    private String name;

    /** The bytes that a checkpoint covers; -1 before the first. */
    private long sealed = -1;

    private FileStore.@Nullable Draft draft;
    private @Nullable DraftStream stream;
    private FileFormat.@Nullable RowWriter output;

    StagedFile(AbstractFileWriter writer, Config config, OutputPlan.TaskFile file, WriteContext context) {
        this.writer = writer;
        this.folder = writer.folder(config, context);
        this.format = writer.output(config, context);
        this.file = file;
        this.name = new OutputNames(file.fileName()).next();
        this.config = config;
        this.context = context;
    }

    /** Goes on with the file of an earlier attempt. If that is gone, the task starts again. */
    @Override
    public Optional<Sealed> resume(Optional<Sealed> journalled) {
        State receipt = journalled.map(Sealed::receipt).orElse(State.EMPTY);
        try {
            if (!receipt.has(NAME) || folder.size(staged(receipt.text(NAME))) < receipt.number(LENGTH)) {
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
        boolean keptIfEmpty =
                writer.keepsEmptyFiles(config) || writer.destination(config).isSingle();
        boolean unwanted = output == null && sealed < 0 && !keptIfEmpty;
        if (unwanted
                || (!checkpoint.isLast()
                        && !(format.hasParts() && folder.store().reopens()))) {
            return State.EMPTY;
        }
        try {
            if (checkpoint.isLast()) {
                output().finish();
                sealed = requireNonNull(stream).seal();
            } else {
                output().endPart();
                sealed = requireNonNull(stream).seal();
                output().startPart();
            }
        } catch (IOException e) {
            throw failure(e);
        }
        State receipt = State.EMPTY.with(NAME, name).with(LENGTH, sealed);
        return published().equals(name) ? receipt : receipt.with(PUBLISHED, published());
    }

    /** A server may be out of reach by now, so what is left there waits for the job's commit or abort. */
    @Override
    public void close() throws IOException {
        try (folder) {
            if (draft != null) {
                draft.close();
                if (sealed < 0 && folder.store().reopens()) {
                    folder.store().delete(folder.pathOf(staged(name)));
                }
            }
        }
    }

    private FileFormat.RowWriter output() throws IOException {
        if (output == null) {
            String path = folder.pathOf(staged(name));
            draft = sealed < 0 ? folder.store().create(path) : folder.store().reopen(path, sealed);
            stream = new DraftStream(draft, Math.max(0, sealed));
            output = format.open(
                    new OutputFile(published(), file.columns(), stream, sealed >= 0 || file.continued()), context);
        }
        return output;
    }

    private String published() {
        return file.published().isEmpty() ? writer.destination(config).style().publish(name) : file.published();
    }

    private String staged(String unique) {
        return OutputNames.staged(unique, OutputNames.tag(context));
    }

    private JobException failure(IOException cause) {
        return writer.failure(config, "cannot write to " + folder.label() + ":", cause);
    }
}
