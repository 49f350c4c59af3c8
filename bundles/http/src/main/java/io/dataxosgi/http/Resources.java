package io.dataxosgi.http;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files that are served from this bundle. */
final class Resources {
    private static final Pattern PAGE_PART = Pattern.compile("[a-z]+\\.(js|css|svg)");
    private static final Map<String, String> TYPES =
            Map.of("js", "text/javascript; charset=UTF-8", "css", "text/css; charset=UTF-8", "svg", "image/svg+xml");

    private Resources() {}

    static void openApi(Exchange exchange) throws IOException {
        send(exchange, "/openapi.json", Exchange.JSON);
    }

    static void page(Exchange exchange) throws IOException {
        send(exchange, "/page/index.html", "text/html; charset=UTF-8");
    }

    static void pagePart(Exchange exchange) throws IOException {
        Matcher name = PAGE_PART.matcher(exchange.path().get(1));
        if (!name.matches()) {
            throw missing();
        }
        send(exchange, "/page/" + name.group(), requireNonNull(TYPES.get(name.group(1))));
    }

    private static void send(Exchange exchange, String resource, String type) throws IOException {
        try (InputStream in = Resources.class.getResourceAsStream(resource)) {
            if (in == null) {
                throw missing();
            }
            exchange.send(200, type, in.readAllBytes());
        }
    }

    private static Problem missing() {
        return new Problem(404, "the page has no such file");
    }
}
