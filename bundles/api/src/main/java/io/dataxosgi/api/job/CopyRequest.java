package io.dataxosgi.api.job;

import io.dataxosgi.spi.Endpoint;
import java.nio.file.Path;
import java.util.Map;

/**
 * A copy from one file, folder or URL to another.
 *
 * @param options the command's options by their names: {@code table}, {@code delimiter} and so on. A flag has any value. A key of the
 *     job's reader or writer is set as {@code reader.KEY} or {@code writer.KEY}
 */
public record CopyRequest(
        String from,
        String to,
        Map<String, String> options,
        Endpoint.Existing existing,
        Path workingDirectory,
        CopyTerminal terminal) {
    public CopyRequest {
        options = Map.copyOf(options);
    }

    /** For a caller that has no terminal. */
    public CopyRequest(
            String from, String to, Map<String, String> options, Endpoint.Existing existing, Path workingDirectory) {
        this(from, to, options, existing, workingDirectory, CopyTerminal.NONE);
    }
}
