package io.dataxosgi.plugin.txtfile;

import io.dataxosgi.kit.text.Bookmark;
import io.dataxosgi.kit.text.TextInput;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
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
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Reads local text files, one task for each. */
@Component
@DataxPlugin("txtfilereader")
public final class TxtFileReader implements Reader {
    private static final Parameter<List<String>> PATH = Parameter.text(
                    "path", "Files, folders (read with their subfolders) or patterns with * and ?.")
            .location()
            .list()
            .required();

    /** Held as a URI, which unlike a path's text keeps a name that the locale cannot spell. */
    private static final String FILE = "file";
    /** Changes when the file does; empty for a pipe. */
    private static final String STAMP = "stamp";

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Reads CSV and other delimited text from local files.", PATH)
                .with(TextInput.parameters());
    }

    @Override
    public void validate(Config config, Validation validation) {
        if (config.get(PATH).stream().anyMatch(String::isBlank)) {
            validation.error(config.place(PATH), "a path is empty; write \".\" for the working folder");
        }
        TextInput.validate(config, validation);
    }

    @Override
    public Job job(Config config, JobContext context) {
        TextInput input = new TextInput(config, context);
        List<Split> splits = new ArrayList<>();
        for (Path file : find(config, context)) {
            try {
                // A pipe gives its bytes only once.
                if (Files.isRegularFile(file)) {
                    try (InputStream in = Files.newInputStream(file)) {
                        input.probe(file.toString(), in);
                    }
                }
                splits.add(
                        Split.of(State.EMPTY.with(FILE, file.toUri().toString()).with(STAMP, stamp(file)))
                                .weighing(Files.size(file)));
            } catch (IOException e) {
                throw unreadable(config, e);
            }
        }
        return new Job() {
            @Override
            public List<Schema> schemas() {
                return input.schemas();
            }

            @Override
            public List<Split> split(int advice) {
                return splits;
            }

            @Override
            public void resume(List<State> before) {
                Set<State> now = splits.stream().map(Split::state).collect(Collectors.toSet());
                Set<State> earlier = Set.copyOf(before);
                Stream.concat(before.stream(), now.stream())
                        .filter(split ->
                                split.text(STAMP).isEmpty() || !now.contains(split) || !earlier.contains(split))
                        .findFirst()
                        .ifPresent(split -> {
                            throw changed(config, split);
                        });
            }
        };
    }

    @Override
    public Task task(Config config, State split, TaskContext context) {
        TextInput input = new TextInput(config, context);
        Path file = fileOf(split);
        if (context.attempt() > 1 && split.text(STAMP).isEmpty()) {
            throw config.error(
                    PATH, file + " is a pipe, which cannot be read again; save it to a file, and run the job on that");
        }
        return out -> {
            try (InputStream in = Files.newInputStream(file);
                    Context.Registration cancel = context.onCancel(in)) {
                if (context.guarantee() == Guarantee.RESUMABLE && !stamp(file).equals(split.text(STAMP))) {
                    throw changed(config, split);
                }
                input.read(file.toString(), in, Files.size(file), new Bookmark(split), out);
            } catch (IOException e) {
                throw unreadable(config, e);
            }
        };
    }

    @Override
    public Replay replay(Config config, TaskContext context) {
        return new TextInput(config, context).replay();
    }

    private static Path fileOf(State split) {
        return Path.of(URI.create(split.text(FILE)));
    }

    private static String stamp(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return attributes.isRegularFile() ? attributes.size() + " " + attributes.lastModifiedTime() : "";
    }

    private static JobException changed(Config config, State split) {
        return config.error(
                PATH,
                fileOf(split)
                        + " has changed, come or gone since the load began; put the files back as they were to resume"
                        + " it, or run with --restart to start afresh (the rows that it wrote stay in the target)");
    }

    private static Collection<Path> find(Config config, Context context) {
        SourceFiles sources = new SourceFiles(context);
        List<String> unmatched = new ArrayList<>();
        for (String path : config.get(PATH)) {
            try {
                if (!sources.add(path)) {
                    unmatched.add(context.resolve(path).toString());
                }
            } catch (IOException e) {
                throw unreadable(config, e);
            }
        }
        if (sources.files().isEmpty()) {
            throw config.error(PATH, "no file is in or matches " + String.join(", ", unmatched) + "; check the path");
        }
        unmatched.forEach(path -> context.warn("no file is in or matches " + path));
        return sources.files();
    }

    private static JobException unreadable(Config config, IOException cause) {
        return config.error(PATH, "cannot read " + FileFaults.describe(cause), cause);
    }
}
