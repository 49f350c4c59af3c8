package io.dataxosgi.kit.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import java.util.List;

/** For {@code itests/fuzz}: the small notations of a database job take any text. */
public final class NotationFuzzer {
    private NotationFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        TableNames.parts(text);
        WriteMode.parse(text);
        new JdbcUrl(text).without(List.of("a")).toString();
        try {
            TableNames.expand(List.of(text));
        } catch (IllegalArgumentException e) {
            if (!String.valueOf(e.getMessage()).contains("makes more than")) {
                throw e;
            }
        }
    }
}
