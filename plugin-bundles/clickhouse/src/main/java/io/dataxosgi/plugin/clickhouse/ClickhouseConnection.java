package io.dataxosgi.plugin.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.http.Http;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.write.RowWriter;
import io.dataxosgi.kit.tls.Trust;
import io.dataxosgi.spi.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Statements over ClickHouse's HTTP interface. Its errors carry the server's own code. There are no
 * transactions: a batch is stored whole when it is sent, or not at all.
 */
final class ClickhouseConnection implements SqlConnection {
    private static final String LOST = "08006";
    private static final Pattern CODE = Pattern.compile(
            "(?s)Code: (\\d{1,4})[.,] (?:e\\.displayText\\(\\) = )?(?:DB::\\w*Exception: )?(.*?)(?:, e\\.what\\(\\).*| \\(version .*)?$");

    private final Address address;
    private final Http http;

    final RequestSettings settings;

    private ClickhouseConnection(Address address, Http http) {
        this.address = address;
        this.http = http;
        settings = new RequestSettings(address.database());
    }

    static ClickhouseConnection connect(Address address, Properties login, Context context) throws SQLException {
        String user = login.getProperty("user", address.options().getOrDefault("user", "default"));
        String password = login.getProperty("password", address.options().getOrDefault("password", ""));
        ClickhouseConnection server =
                new ClickhouseConnection(address, new Http(user, password, trust(address, context), context));
        try {
            server.execute("SELECT 1");
            return server;
        } catch (SQLException | RuntimeException e) {
            server.close();
            throw e;
        }
    }

    static ClickhouseConnection of(Session session) {
        return (ClickhouseConnection) session.connection();
    }

    @Override
    public void execute(String sql) throws SQLException {
        settings.remember(sql);
        String answer = text(sql);
        // An error comes at the end of an answer that has already begun.
        if (answer.contains("DB::Exception")) {
            throw error(answer);
        }
    }

    @Override
    public List<Long> numbers(String query) throws SQLException {
        List<Long> numbers = new ArrayList<>();
        for (List<@Nullable String> row : rows(query, 1)) {
            try {
                numbers.add(Long.valueOf(Objects.requireNonNullElse(row.get(0), "0")));
            } catch (NumberFormatException e) {
                throw new SQLDataException(row.get(0) + " is not a small integer", e);
            }
        }
        return numbers;
    }

    @Override
    public boolean hasRow(String query) throws SQLException {
        return !rows(query + "\nLIMIT 1", 1).isEmpty();
    }

    @Override
    public List<List<@Nullable String>> rows(String query, int columns) throws SQLException {
        String answer = text(query + "\nFORMAT JSONCompact");
        try {
            JsonObject result = JsonParser.parseString(answer).getAsJsonObject();
            if (result.has("exception")) {
                throw error(result.get("exception").getAsString());
            }
            List<List<@Nullable String>> rows = new ArrayList<>();
            for (JsonElement row : result.getAsJsonArray("data")) {
                List<@Nullable String> cells = new ArrayList<>();
                for (JsonElement cell : row.getAsJsonArray()) {
                    cells.add(cell.isJsonNull() ? null : cell.isJsonPrimitive() ? cell.getAsString() : cell.toString());
                }
                rows.add(cells.subList(0, columns));
            }
            return rows;
        } catch (JsonParseException | IllegalStateException e) {
            throw error(answer);
        }
    }

    /** Starts a statement, whose answer streams. */
    Http.Reply open(String sql) throws SQLException {
        byte[] utf8 = sql.getBytes(UTF_8);
        try {
            return accepted(http.send("POST", uri(Map.of()), Map.of(), utf8, utf8.length));
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** Sends rows as one block, which the server reads to its end before it stores any. */
    void insert(InsertTarget target, WriteBuffer rows) throws SQLException {
        try {
            // The frame is only there so that an upload that breaks off does not pass for a shorter one.
            WriteBuffer framed = new WriteBuffer();
            try (GZIPOutputStream out = new Framing(framed)) {
                out.write(rows.array(), 0, rows.length());
            }
            URI uri = uri(Map.of("query", "INSERT INTO " + target.withColumns() + " FORMAT RowBinary"));
            try (Http.Reply reply = accepted(
                    http.send("POST", uri, Map.of("Content-Encoding", "gzip"), framed.array(), framed.length()))) {
                String answer = reply.text();
                if (!answer.isBlank()) {
                    throw error(answer);
                }
            }
        } catch (IOException e) {
            throw Http.neverSent(e) ? lost(e) : RowWriter.unknownOutcome("an insert", Http.reason(e), e);
        }
    }

    @Override
    public void abort() {
        http.abort();
    }

    @Override
    public void close() {
        http.close();
    }

    static SQLException lost(IOException cause) {
        return new SQLException(Http.reason(cause), LOST, cause);
    }

    static boolean reportsError(String text) {
        return CODE.matcher(text).find();
    }

    static SQLException error(String answer) {
        Matcher error = CODE.matcher(answer.strip());
        if (!error.find()) {
            return new SQLException("the answer is not one of ClickHouse's HTTP port: " + Http.brief(answer));
        }
        // A materialized view fails after its table has taken the rows, whatever the code.
        boolean stored = answer.contains("while pushing to view") || answer.contains("while write prefix to view");
        return new SQLException(Http.brief(error.group(2)), "HY000", stored ? 0 : Integer.parseInt(error.group(1)));
    }

    private String text(String sql) throws SQLException {
        try (Http.Reply reply = open(sql)) {
            return reply.text();
        } catch (IOException e) {
            throw lost(e);
        }
    }

    private static Http.Reply accepted(Http.Reply reply) throws SQLException, IOException {
        if (reply.status() == 200) {
            return reply;
        }
        try (reply) {
            throw error("HTTP " + reply.status() + " " + reply.text());
        }
    }

    private URI uri(Map<String, String> more) {
        Map<String, String> all = new LinkedHashMap<>(more);
        all.putAll(settings.values());
        return URI.create(address.server() + "/?"
                + all.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + Http.escaped(entry.getValue()))
                        .collect(joining("&")));
    }

    private static Optional<SSLContext> trust(Address address, Context context) throws SQLException {
        String name = address.options().get("sslrootcert");
        if (name == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(Trust.in(context.resolve(name)));
        } catch (IOException | GeneralSecurityException e) {
            throw new SQLException(Trust.cannotRead(context.resolve(name), e) + " in sslrootcert");
        }
    }

    private static final class Framing extends GZIPOutputStream {
        Framing(OutputStream out) throws IOException {
            super(out, 1 << 16);
            def.setLevel(Deflater.NO_COMPRESSION);
        }
    }
}
