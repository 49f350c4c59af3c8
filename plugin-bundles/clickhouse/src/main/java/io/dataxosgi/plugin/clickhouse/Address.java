package io.dataxosgi.plugin.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.http.Http;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import java.net.URLDecoder;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a JDBC URL of ClickHouse says about its HTTP interface. The options of its drivers mean nothing here.
 *
 * @param server with no slash at its end
 * @param database empty for the user's default
 */
record Address(String server, String database, Map<String, String> options) {
    private static final Pattern URL = Pattern.compile("jdbc:(?:clickhouse|ch):(?:(https?):)?//([^/]+)/?([^/]*)");

    static Optional<Address> of(JdbcUrl url) {
        Matcher parts = URL.matcher(url.base());
        if (!parts.matches()) {
            return Optional.empty();
        }
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        try {
            url.options().stream()
                    .map(option -> option.split("=", 2))
                    .filter(option -> option.length == 2)
                    .forEach(option -> options.put(option[0], URLDecoder.decode(option[1], UTF_8)));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
        boolean tls = "https".equals(parts.group(1)) || Boolean.parseBoolean(options.get("ssl"));
        String port = parts.group(2).matches(".*:\\d+") ? "" : tls ? ":8443" : ":8123";
        return Http.server((tls ? "https://" : "http://") + parts.group(2) + port)
                .map(server -> new Address(server, options.getOrDefault("database", parts.group(3)), options));
    }
}
