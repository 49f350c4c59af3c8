package io.dataxosgi.engine.jobfile;

import io.dataxosgi.api.job.JobRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** A parsed job, with the site's {@code core.json} under it. */
public final class JobFile {
    private final JsonObject root;

    private JobFile(JsonObject root) {
        this.root = root;
    }

    /** Loads a job, or throws a {@link JobException} that names the place. The site's file need not exist. */
    public static JobFile load(JobRequest request, Path siteFile, Consumer<String> warnings) {
        String name = nameOf(request);
        String text = request.text().orElseGet(() -> JobSource.read(request.location(), request.workingDirectory()));
        JsonObject root =
                new JsonParser(name, Variables.substitute(name, text, request.variables(), warnings), warnings).parse();
        if (Files.exists(siteFile)) {
            root.inherit(new JsonParser(siteFile.toString(), JobSource.read(siteFile), warnings).parse());
        }
        return new JobFile(root);
    }

    /** What messages call the job. */
    public static String nameOf(JobRequest request) {
        return JobSource.nameOf(request.location());
    }

    /** The whole file, to be edited. */
    public Map<String, Object> values() {
        return root;
    }

    /** A view of the whole file, which follows edits. */
    public ObjectConfig config() {
        return new ObjectConfig(root, "", root.start());
    }
}
