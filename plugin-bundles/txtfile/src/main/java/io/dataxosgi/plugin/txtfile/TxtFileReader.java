package io.dataxosgi.plugin.txtfile;

import io.dataxosgi.kit.text.Bookmark;
import io.dataxosgi.kit.text.TextInput;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Reads local text files, one task for each. */
@Component
@DataxPlugin("txtfilereader")
public final class TxtFileReader implements Reader {
    static final Parameter<List<String>> PATH = Parameter.text(
                    "path", "Files, folders (read with their subfolders) or patterns with * and ?.")
            .location()
            .list()
            .required();

    private static final Parameter<Boolean> INCREMENTAL = Parameter.flag(
                    "incremental",
                    "Whether to read only the files that are new or changed since the last successful run.")
            .orElse(false);

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Reads CSV and other delimited text from local files.", PATH, INCREMENTAL)
                .with(TextInput.parameters())
                .serving(FileEndpoint.SERVED);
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
        try {
            return new FileJob(config, find(config, context), config.get(INCREMENTAL), context);
        } catch (IOException e) {
            throw unreadable(config, e);
        }
    }

    @Override
    public Map<String, Object> parametersFor(Endpoint endpoint, Context context) {
        return new FileEndpoint(endpoint, context).forReader();
    }

    @Override
    public Task task(Config config, State split, TaskContext context) {
        if (!split.has(FileJob.FILE)) {
            return out -> {};
        }
        TextInput input = new TextInput(config, context);
        Path file = FileJob.fileOf(split);
        if (context.attempt() > 1 && split.text(FileJob.STAMP).isEmpty()) {
            throw config.error(
                    PATH, file + " is a pipe, which cannot be read again; save it to a file, and run the job on that");
        }
        return out -> {
            try (InputStream in = Files.newInputStream(file);
                    Context.Registration cancel = context.onCancel(in)) {
                if (context.guarantee() == Guarantee.RESUMABLE
                        && !FileJob.stamp(file).equals(split.text(FileJob.STAMP))) {
                    throw FileJob.changed(config, split);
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

    static Collection<Path> find(Config config, Context context) {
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
