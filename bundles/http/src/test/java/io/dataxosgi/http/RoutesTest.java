package io.dataxosgi.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RoutesTest {
    @Test
    void theOpenApiDocumentHasExactlyTheRoutesAndTheirRights() throws IOException {
        JsonObject document;
        try (InputStream in = getClass().getResourceAsStream("/openapi.json")) {
            document =
                    JsonParser.parseString(new String(in.readAllBytes(), UTF_8)).getAsJsonObject();
        }
        Map<String, Route.Access> rights = Map.of(
                "[]",
                Route.Access.ANYONE,
                "null",
                Route.Access.USER,
                "[{\"karaf\":[\"admin\"]}]",
                Route.Access.ADMINISTRATOR);
        List<String> documented = new ArrayList<>();
        document.getAsJsonObject("paths")
                .asMap()
                .forEach((path, item) -> item.getAsJsonObject()
                        .asMap()
                        .forEach(
                                (method, operation) -> documented.add(method.toUpperCase(Locale.ROOT) + " " + path + " "
                                        + rights.get(String.valueOf(
                                                operation.getAsJsonObject().get("security"))))));

        assertThat(Routes.all(() -> null, new Metrics(() -> null)))
                .map(route -> route.method() + " " + route.path() + " " + route.access())
                .containsExactlyInAnyOrderElementsOf(documented);
    }
}
