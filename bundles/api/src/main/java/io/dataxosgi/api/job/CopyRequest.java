package io.dataxosgi.api.job;

import io.dataxosgi.spi.Endpoint;
import java.nio.file.Path;
import java.util.Map;

/**
 * A copy from one file, folder or URL to another.
 *
 * @param options any of {@code table}, {@code query}, {@code to-table}, {@code delimiter} and {@code encoding}
 */
public record CopyRequest(
        String from, String to, Map<String, String> options, Endpoint.Existing existing, Path workingDirectory) {
    public CopyRequest {
        options = Map.copyOf(options);
    }
}
