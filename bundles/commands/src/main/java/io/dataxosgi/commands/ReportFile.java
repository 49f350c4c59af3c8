package io.dataxosgi.commands;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The file of {@code --report}. */
record ReportFile(Path path) {

    /** Proves that the file can be written, and empties an earlier report so that it cannot pass for this run's. */
    static ReportFile claim(String name, JobRequest request) throws MisuseException {
        Path path = request.workingDirectory().resolve(name);
        try {
            if (Files.isRegularFile(path)) {
                Path job = request.workingDirectory().resolve(request.location().replaceFirst("^file:", ""));
                if (Files.exists(job) && Files.isSameFile(job, path)) {
                    throw new MisuseException("--report " + path + " is the job file; name another file");
                }
                Files.writeString(path, "");
            } else if (!Files.exists(path)) {
                Files.delete(Files.createFile(path));
            } else if (Files.isDirectory(path) || !Files.isWritable(path)) {
                throw new MisuseException("--report " + path + " is not a file that can be written; name one");
            }
            return new ReportFile(path);
        } catch (IOException e) {
            throw new MisuseException("--report " + path + " cannot be written: " + reason(e) + "; name another file");
        }
    }

    void write(String json, RunState state) {
        try {
            Files.writeString(path, json.stripTrailing() + "\n");
        } catch (IOException e) {
            throw new JobException(
                    "the job ended as %s, but its report %s could not be written: %s."
                            .formatted(state, path, reason(e)),
                    e);
        }
    }

    private static @Nullable String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "its folder does not exist";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
    }
}
