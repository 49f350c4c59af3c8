package io.dataxosgi.plugin.txtfile;

import io.dataxosgi.kit.text.TextInput;
import io.dataxosgi.spi.Increment;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Watermark;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The reader's part of a job: one split for each file, or for each that is new or changed. */
final class FileJob implements Reader.Job, Increment {
    /** Held as a URI, which unlike a path's text keeps a name that the locale cannot spell. */
    static final String FILE = "file";
    /** Changes when the file does; empty for a pipe. */
    static final String STAMP = "stamp";

    private final Config config;
    private final JobContext context;
    private final TextInput input;
    private final boolean incremental;
    private final List<Split> splits = new ArrayList<>();

    FileJob(Config config, Collection<Path> files, boolean incremental, JobContext context) throws IOException {
        this.config = config;
        this.context = context;
        this.incremental = incremental;
        input = new TextInput(config, context);
        for (Path file : files) {
            // A pipe gives its bytes only once.
            if (Files.isRegularFile(file)) {
                try (InputStream in = Files.newInputStream(file)) {
                    input.probe(file.toString(), in);
                }
            }
            splits.add(Split.of(State.EMPTY.with(FILE, file.toUri().toString()).with(STAMP, stamp(file)))
                    .weighing(Files.size(file)));
        }
    }

    static Path fileOf(State split) {
        return Path.of(URI.create(split.text(FILE)));
    }

    static String stamp(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return attributes.isRegularFile() ? attributes.size() + " " + attributes.lastModifiedTime() : "";
    }

    static JobException changed(Config config, State split) {
        return config.error(
                TxtFileReader.PATH,
                fileOf(split)
                        + " has changed, come or gone since the load began; put the files back as they were to resume"
                        + " it, or run with --restart to start afresh (the rows that it wrote stay in the target)");
    }

    @Override
    public List<Schema> schemas() {
        return input.schemas();
    }

    /** A job needs a task, even if that has no file. */
    @Override
    public List<Split> split(int advice) {
        return splits.isEmpty() ? List.of(Split.of(State.EMPTY)) : splits;
    }

    /** An incremental job leaves the files that have come meanwhile to its next load. */
    @Override
    public void resume(List<State> before) {
        Set<State> now = splits.stream().map(Split::state).collect(Collectors.toSet());
        Set<State> earlier = Set.copyOf(before);
        Stream.concat(before.stream().filter(split -> split.has(FILE)), incremental ? Stream.empty() : now.stream())
                .filter(split -> split.text(STAMP).isEmpty() || !now.contains(split) || !earlier.contains(split))
                .findFirst()
                .ifPresent(split -> {
                    throw changed(config, split);
                });
    }

    @Override
    public Optional<Increment> increment() {
        return incremental ? Optional.of(this) : Optional.empty();
    }

    @Override
    public void start(Map<String, Watermark> marks, boolean repeatsAreAbsorbed) {
        splits.removeIf(split -> {
            Watermark mark = marks.get(fileOf(split.state()).toString());
            return mark != null
                    && !mark.value().isEmpty()
                    && mark.value().equals(split.state().text(STAMP));
        });
        splits.stream()
                .map(split -> fileOf(split.state()).toString())
                .filter(file -> !repeatsAreAbsorbed && marks.containsKey(file))
                .findFirst()
                .ifPresent(file -> context.warn(file + " has changed and is read from its start, so the target gets"
                        + " its earlier rows again; if files grow or change, give the writer a key and"
                        + " \"writeMode\": \"update\""));
    }

    @Override
    public Map<String, Watermark> reached(List<State> read) {
        return read.stream()
                .filter(split -> split.has(FILE))
                .collect(Collectors.toMap(
                        split -> fileOf(split).toString(),
                        split -> new Watermark(split.text(STAMP), State.EMPTY),
                        (first, alike) -> first));
    }
}
