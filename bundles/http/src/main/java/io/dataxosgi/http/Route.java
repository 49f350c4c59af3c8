package io.dataxosgi.http;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One method on one path.
 *
 * @param path as in the OpenAPI document; a part in braces stands for any one part
 */
record Route(String method, String path, Access access, Handler handler) {
    enum Access {
        ANYONE,
        /** Any Karaf user. */
        USER,
        ADMINISTRATOR
    }

    interface Handler {
        void handle(Exchange exchange) throws IOException, InterruptedException;
    }

    boolean matches(List<String> asked) {
        String[] parts = path.substring(1).split("/", -1);
        return parts.length == asked.size()
                && IntStream.range(0, parts.length)
                        .allMatch(i -> parts[i].startsWith("{") || parts[i].equals(asked.get(i)));
    }
}
