package io.dataxosgi.kit.file;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.change.ChangeBatch;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSink;
import io.dataxosgi.spi.change.Progress;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.change.Survey;
import io.dataxosgi.spi.change.TakenOverException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.spi.file.OutputFile;
import io.dataxosgi.spi.row.RowSpool;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a stream as numbered files, in a folder for each table. A commit is the replacing of one file, which has the position
 * and names the staged files. They are renamed after it, if need be by the next run.
 */
public final class ChangeLogSink implements ChangeSink {
    public static final Parameter<Integer> COMMIT_SECONDS = Parameter.integer(
                    "commitSeconds",
                    "For a stream that follows: the least time between two commits, each of which makes files.",
                    0,
                    86_400)
            .orElse(60)
            .harmless();

    private static final int FORMAT = 1;
    private static final String STAGING = "_datax_staged";
    private static final String POSITION = "_datax_position";
    private static final String STAGED = "staged.";
    private static final long MOST_SPOOLED_BYTES = 512 << 20;

    private record Table(int group, String folder, List<Schema.Column> columns) {}

    private final AbstractFileWriter writer;
    private final Config config;
    private final ChangeContext context;
    private final Folder folder;
    private final FileFormat.Output format;
    private final Map<String, Table> tables = new HashMap<>();
    private final Set<Table> spooled = new LinkedHashSet<>();
    /** Where each staged file goes, in the order of their numbers. */
    private final Map<String, String> staged = new TreeMap<>();

    private Properties stored = new Properties();
    private @Nullable RowSpool spool;
    private long spooledBytes;
    private long files;

    private interface Work {
        void run() throws IOException;
    }

    public ChangeLogSink(AbstractFileWriter writer, Config config, ChangeContext context) {
        this.writer = writer;
        this.config = config;
        this.context = context;
        this.folder = writer.folder(config, context);
        this.format = writer.output(config, context);
        Destination destination = writer.destination(config);
        if (destination.isDivided()
                || !destination.naming().equals("unique")
                || !config.get(AbstractFileWriter.TABLE_WRITE_MODE).equals("append")) {
            throw config.error(
                    AbstractFileWriter.TABLE_WRITE_MODE,
                    "a stream adds numbered files; write \"append\", and leave out naming, partitionBy and maxFileSize");
        }
    }

    private void worded(Work work) {
        try {
            work.run();
        } catch (IOException e) {
            throw writer.failure(config, "cannot write to " + folder.label() + ":", e);
        }
    }

    @Override
    public Form form() {
        return Form.LOG;
    }

    @Override
    public Duration commitInterval() {
        return Duration.ofSeconds(config.get(COMMIT_SECONDS));
    }

    /** Several jobs may share a folder. */
    private String own(String name) {
        return name + "_" + context.jobId();
    }

    private Properties read() throws IOException {
        Properties found = new Properties();
        if (folder.size(own(POSITION)) >= 0) {
            try (InputStream in = folder.file(own(POSITION)).open(0)) {
                found.load(in);
            }
        }
        return found;
    }

    @Override
    public Optional<Progress> resume() {
        worded(() -> {
            stored = read();
            if (folder.size(own(POSITION)) >= 0 && !isSound(stored)) {
                throw new JobException(folder.label(own(POSITION)) + " is damaged, or of a later format than " + FORMAT
                        + "; use the release that wrote it, or begin anew in another folder");
            }
            files = Long.parseLong(stored.getProperty("files", "0"));
            if (!context.isDryRun()) {
                finishLastCommit();
            }
        });
        return stored.isEmpty() ? Optional.empty() : Optional.of(storedProgress());
    }

    private static boolean isSound(Properties position) {
        return String.valueOf(FORMAT).equals(position.getProperty("format"))
                && position.getProperty("files", "").matches("\\d{1,12}")
                && position.containsKey("point")
                && position.containsKey("tables");
    }

    private Progress storedProgress() {
        return new Progress(stored.getProperty("point"), stored.getProperty("tables"));
    }

    /** The position becomes this run's first, so that an earlier run cannot commit the files that are removed here. */
    private void finishLastCommit() throws IOException {
        List<String> unnamed = new ArrayList<>();
        for (FileEntry left : folder.store().list(folder.pathOf(own(STAGING)))) {
            String published = stored.getProperty(STAGED + left.name());
            if (published == null) {
                unnamed.add(stagedPath(left.name()));
            } else {
                staged.put(left.name(), published);
            }
        }
        renameStaged();
        if (!stored.isEmpty()) {
            folder.store().createFolder(folder.pathOf(own(STAGING)));
            publish(storedProgress());
        }
        folder.store().deleteAll(unnamed);
    }

    private String stagedPath(String name) {
        return folder.pathOf(own(STAGING) + "/" + name);
    }

    /** No two sinks stage the same name, as some stores would let one replace the other's file. */
    private String stagedName(String name) {
        return context.runId() + "-" + context.attempt() + "-" + name;
    }

    @Override
    public void prepare(Survey survey, Progress progress) {
        Map<String, String> names =
                SourceTable.named(survey.tables(), config.get(AbstractFileWriter.FILE_NAME), ChangeLogSink::escaped);
        // The log of a table that comes back would not say that its old rows are gone.
        boolean mirrors = survey.flow() == Survey.Flow.CHANGES;
        worded(() -> {
            folder.store().checkWritable(folder.path());
            for (SourceTable table : survey.tables()) {
                String name = requireNonNull(names.get(table.schema().table()));
                if (table.start() == SourceTable.Start.NEW
                        && folder.store().list(folder.pathOf(name)).stream()
                                .anyMatch(file -> mirrors || !isOwn(file.name()))) {
                    throw config.error(
                            AbstractFileWriter.FILE_NAME,
                            folder.label(name)
                                    + " has files, but the stream begins its log anew; move them away, or choose another path");
                }
                tables.put(
                        table.schema().table(),
                        new Table(
                                tables.size(),
                                name,
                                format.columns(table.schema().columns())));
            }
            if (!context.isDryRun()) {
                folder.store().createFolder(folder.pathOf(own(STAGING)));
                publish(progress);
            }
        });
    }

    /** A stream that is restarted finds its old files. */
    private boolean isOwn(String file) {
        return file.matches("\\d{12}\\b.*") && Long.parseLong(file.substring(0, 12)) <= files;
    }

    /** Readers pass over a name that starts with a dot or an underscore. */
    private static String escaped(String name) {
        return Pattern.compile("^[._]|[/\\\\%:*?\\p{Cntrl}]")
                .matcher(name)
                .replaceAll(special -> "%"
                        + HexFormat.of().withUpperCase().toHexDigits((byte)
                                special.group().charAt(0)));
    }

    @Override
    public void write(ChangeBatch batch) {
        worded(() -> {
            spool = spool == null ? context.newSpool() : spool;
            for (int row = 0; row < batch.rows().size(); row++) {
                Table table = requireNonNull(tables.get(batch.change(row).table()));
                spooled.add(table);
                spool.add(table.group, batch.rows().row(row));
            }
            spooledBytes += batch.rows().memorySize();
        });
        if (spooledBytes >= MOST_SPOOLED_BYTES) {
            flush();
        }
    }

    /** A store takes one file at a time, so the rows wait in a spool. */
    @Override
    public void flush() {
        worded(() -> {
            try (RowSpool rows = spool) {
                spool = null;
                for (Table table : spooled) {
                    stage(table, requireNonNull(rows));
                }
            }
        });
        spooled.clear();
        spooledBytes = 0;
    }

    private void stage(Table table, RowSpool rows) throws IOException {
        String name = String.format(Locale.ROOT, "%012d", ++files)
                + writer.destination(config).style().suffix();
        String published = table.folder + "/" + name;
        if (folder.size(published) >= 0) {
            throw new JobException(
                    folder.label(published)
                            + " is in the way, and is not this stream's; move it away, and give each stream a folder of its own");
        }
        try (FileStore.Draft draft = folder.store().create(stagedPath(stagedName(name)))) {
            DraftStream stream = new DraftStream(draft, 0);
            FileFormat.RowWriter output = format.open(new OutputFile(name, table.columns, stream, false), context);
            rows.drain(table.group, output::write);
            output.finish();
            stream.seal();
        }
        folder.store().createFolder(folder.pathOf(table.folder));
        staged.put(stagedName(name), published);
    }

    @Override
    public void commit(Progress progress) {
        worded(() -> publish(progress));
    }

    private void publish(Progress progress) throws IOException {
        if (!read().equals(stored)) {
            throw new TakenOverException(folder.label());
        }
        Properties next = new Properties();
        next.putAll(Map.of(
                "format",
                String.valueOf(FORMAT),
                "run",
                context.runId(),
                "files",
                String.valueOf(files),
                "point",
                progress.point(),
                "tables",
                progress.tables()));
        staged.forEach((name, published) -> next.put(STAGED + name, published));
        String draftPath = stagedPath(stagedName("position"));
        try (FileStore.Draft draft = folder.store().create(draftPath)) {
            DraftStream stream = new DraftStream(draft, 0);
            next.store(stream, null);
            stream.seal();
        }
        folder.store().force(folder.pathOf(own(STAGING)));
        folder.store().rename(draftPath, folder.pathOf(own(POSITION)));
        folder.store().force(folder.path());
        stored = next;
        renameStaged();
    }

    private void renameStaged() throws IOException {
        for (Map.Entry<String, String> file : staged.entrySet()) {
            folder.store().rename(stagedPath(file.getKey()), folder.pathOf(file.getValue()));
            folder.store().force(folder.pathOf(Folder.foldersOf(file.getValue())));
        }
        staged.clear();
    }

    @Override
    public void drop() {
        resume();
        worded(() -> {
            folder.store().delete(folder.pathOf(own(POSITION)));
            folder.store().deleteFolder(folder.pathOf(own(STAGING)));
        });
    }

    @Override
    public void close() throws IOException {
        try (folder;
                RowSpool rows = spool) {
            spool = null;
        }
    }
}
