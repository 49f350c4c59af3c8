package io.dataxosgi.kit.file;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.file.partition.PartitionRouter;
import io.dataxosgi.kit.file.partition.RowGrouper;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One task's files, for its partitions or as they roll over. They are staged in the top folder, and are written whole. */
final class StagedFiles implements Writer.Task {
    /** The receipt's key for a list of what {@link StagedFile} gives as its own. */
    static final String FILES = "files";

    private static final int SMALLEST_BLOCK = 1 << 10;

    private final AbstractFileWriter writer;
    private final Config config;
    private final OutputPlan.TaskFile plan;
    private final WriteContext context;
    private final Destination destination;
    private final Folder folder;
    private final FileFormat.Output format;
    private final FileFormat.RowWriter rows;
    private final List<State> receipts = new ArrayList<>();
    private FileStore.@Nullable Draft draft;

    StagedFiles(AbstractFileWriter writer, Config config, OutputPlan.TaskFile plan, WriteContext context) {
        this.writer = writer;
        this.config = config;
        this.plan = plan;
        this.destination = writer.destination(config);
        this.folder = writer.folder(config, context);
        this.format = writer.output(withBlocksWithin(destination.maxFileSize(), config), context);
        this.context = plan.partitioning()
                .map(layout -> layout.narrow(WriteContext.class, context))
                .orElse(context);
        this.rows = plan.partitioning().isEmpty()
                ? new RollingFile("")
                : new RowGrouper(new PartitionRouter(plan.partitioning().get(), context, RollingFile::new), context);
    }

    /** A file grows by whole row groups. */
    private static Config withBlocksWithin(long fileSize, Config config) {
        long block = Math.max(SMALLEST_BLOCK, fileSize / 4);
        return block < HiveKeys.blockSize(config) ? config.with(Map.of(HiveKeys.BLOCK_SIZE.name(), block)) : config;
    }

    /** Only a task that has ended leaves files to go on with. */
    @Override
    public Optional<Sealed> resume(Optional<Sealed> journalled) {
        State receipt = journalled.map(Sealed::receipt).orElse(State.EMPTY);
        try {
            for (State file : receipt.has(FILES) ? receipt.list(FILES, State.class) : List.<State>of()) {
                if (folder.size(staged(file.text(StagedFile.NAME))) < 0) {
                    return Optional.empty();
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return receipt.has(FILES) ? journalled : Optional.empty();
    }

    @Override
    public void write(RowBatch batch) {
        try {
            rows.write(batch);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public State seal(Checkpoint checkpoint) {
        if (!checkpoint.isLast()) {
            return State.EMPTY;
        }
        try {
            rows.finish();
        } catch (IOException e) {
            throw failure(e);
        }
        return State.EMPTY.with(FILES, receipts);
    }

    /** What is staged waits for the job's commit or abort. */
    @Override
    public void close() throws IOException {
        try (folder;
                FileStore.Draft unfinished = draft) {
            if (rows instanceof RowGrouper grouper) {
                grouper.close();
            }
        }
    }

    private String staged(String unique) {
        return OutputNames.staged(unique, OutputNames.tag(context));
    }

    private JobException failure(IOException cause) {
        return writer.failure(config, "cannot write to " + folder.label() + ":", cause);
    }

    /** The files of one folder, of which each starts when the one before has reached the size. */
    private final class RollingFile implements FileFormat.RowWriter {
        /** So many times in a file, its size is looked at. */
        private static final int LOOKS = 16;

        private final String folders;
        private @Nullable DraftStream stream;
        private FileFormat.@Nullable RowWriter file;
        private State receipt = State.EMPTY;

        RollingFile(String folders) {
            this.folders = folders;
        }

        @Override
        public void write(RowBatch batch) throws IOException {
            long slices = Math.max(1, LOOKS * batch.memorySize() / destination.maxFileSize());
            int step = (int) Math.max(1, batch.size() / slices);
            for (int from = 0; from < batch.size(); from += step) {
                file().write(slices == 1 ? batch : batch.slice(from, Math.min(batch.size(), from + step)));
                if (requireNonNull(stream).length() >= destination.maxFileSize()) {
                    end();
                }
            }
        }

        /** A task with no rows and no partitions still shows the columns. */
        @Override
        public void finish() throws IOException {
            if (file != null || (folders.isEmpty() && receipts.isEmpty())) {
                end();
            }
        }

        private FileFormat.RowWriter file() throws IOException {
            if (file == null) {
                String name = new OutputNames(plan.fileName()).next();
                String published = destination.style().publish(name);
                receipt = State.EMPTY.with(StagedFile.NAME, name).with(StagedFile.PUBLISHED, folders + published);
                draft = folder.store().create(folder.pathOf(staged(name)));
                stream = new DraftStream(draft, 0);
                file = format.open(new OutputFile(published, plan.columns(), stream, false), context);
            }
            return file;
        }

        private void end() throws IOException {
            file().finish();
            requireNonNull(stream).seal();
            requireNonNull(draft).close();
            receipts.add(receipt);
            draft = null;
            file = null;
        }
    }
}
