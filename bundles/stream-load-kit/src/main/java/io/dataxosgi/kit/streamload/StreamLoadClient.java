package io.dataxosgi.kit.streamload;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.http.Http;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.tls.Trust;
import io.dataxosgi.spi.LoadContext;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sends loads, each exactly once: the server takes a label only once, and tells what has become of it. */
final class StreamLoadClient implements AutoCloseable {
    static final Parameter<List<String>> LOAD_URL = Parameter.text(
                    "loadUrl", "The HTTP ports of front ends, each as HOST:8030, or as an https:// URL.")
            .list()
            .required();
    static final Parameter<String> USERNAME = Database.USERNAME.required();
    private static final Pattern BAD_DATA = Pattern.compile("DATA_QUALITY_ERROR|Encountered unqualified data");
    private static final int MOST_REDIRECTS = 3;
    private static final long POLL_MILLIS = 500;

    /** What the server made of a load. */
    sealed interface Outcome {}

    /**
     * It is committed, without the rows that the server has filtered.
     *
     * @param unselected the rows that the job's condition has left out
     * @param details where the server shows some of the filtered rows
     */
    record Stored(long filtered, long unselected, String details) implements Outcome {
        Stored(JsonObject answer, String details) {
            this(number(answer, "NumberFilteredRows"), number(answer, "NumberUnselectedRows"), details);
        }
    }

    /** Nothing of it is stored, because of so many bad rows; 0 if the server has not counted them. */
    record Refused(long filtered, String details) implements Outcome {}

    private final Product product;
    private final Config config;
    private final LoadContext context;
    private final StreamLoadTable table;
    private final List<String> servers;
    private final Http http;
    private int current;

    /** Tasks with different numbers start at different servers. */
    StreamLoadClient(Product product, Config config, int number, LoadContext context) {
        this.product = product;
        this.config = config;
        this.context = context;
        table = StreamLoadTable.of(config);
        servers = config.get(LOAD_URL).stream()
                .map(address -> Http.server(address).orElseThrow())
                .toList();
        current = number % servers.size();
        http = new Http(
                config.get(USERNAME), config.find(Database.PASSWORD).orElse(""), Trust.of(config, context), context);
    }

    /** Fails unless a server answers, takes the login and has the database. */
    void check() {
        try {
            String details = details(lookUp(newLabel()));
            if (details.toLowerCase(Locale.ROOT).contains("unknown database")) {
                throw config.error(
                        StreamLoadTable.CONNECTION,
                        servers.get(current) + " has no database " + table.database() + "; correct selectedDatabase");
            }
        } catch (IOException e) {
            throw lost(e);
        }
    }

    /** The types of the table's columns by their names; none if the server does not tell. */
    Map<String, String> columnTypes() {
        Map<String, String> types = new HashMap<>();
        try {
            JsonObject answer = ask(table.tablePath() + "/_schema", uri -> http.send("GET", uri));
            // Doris wraps what StarRocks gives bare.
            if ((answer.get("data") instanceof JsonObject data ? data : answer).get("properties")
                    instanceof JsonArray columns) {
                for (JsonElement each : columns) {
                    JsonObject column = each.getAsJsonObject();
                    String digits = "(" + text(column, "precision") + "," + text(column, "scale") + ")";
                    types.put(text(column, "name"), text(column, "type") + (column.has("scale") ? digits : ""));
                }
            }
            return types;
        } catch (IOException e) {
            throw lost(e);
        }
    }

    Outcome load(StreamLoadFormat format, WriteBuffer body, int rows) throws InterruptedException {
        String label = newLabel();
        boolean doubtful = false;
        Optional<Stored> unconfirmed = Optional.empty();
        for (int failures = 1; ; failures++) {
            TransientException failure;
            try {
                JsonObject answer = put(label, format, body);
                String status = text(answer, "Status");
                // A load whose publication is late is committed all the same.
                if (status.equals("Success") || status.equals("Publish Timeout")) {
                    return stored(answer, rows);
                }
                if (status.equals("Label Already Exists")) {
                    if (isCommitted(label)) {
                        return unconfirmed.isPresent() ? unconfirmed.get() : uncounted(format, label);
                    }
                    label = newLabel();
                    doubtful = false;
                } else if (hasTooManyBadRows(answer, format)) {
                    return new Refused(number(answer, "NumberFilteredRows"), details(answer));
                } else if (number(answer, "NumberTotalRows") == rows) {
                    // A back end also reports a failure if it has not heard that its commit succeeded.
                    unconfirmed = Optional.of(new Stored(answer, text(answer, "ErrorURL")));
                }
                failure = new TransientException(
                        config.place(StreamLoadTable.CONNECTION) + ": cannot write " + table + ": " + details(answer)
                                + "; remove the cause and run the job again",
                        null);
            } catch (IOException e) {
                doubtful |= !Http.neverSent(e);
                failure = lost(e);
            }
            String doubt = "; it is unknown whether the load with the label " + label + " was stored";
            context.backOff(
                    failures, doubtful ? new TransientException(failure.getMessage() + doubt, failure) : failure);
        }
    }

    @Override
    public void close() {
        http.close();
    }

    private Stored stored(JsonObject answer, int rows) {
        // A compatible server may leave the total out.
        if (answer.has("NumberTotalRows") && number(answer, "NumberTotalRows") != rows) {
            throw config.error(
                    StreamLoadFormat.LOAD_PROPS,
                    table + " has stored a load in which it found " + number(answer, "NumberTotalRows")
                            + " rows, where " + rows + " were sent; check the table, and the properties of the format");
        }
        return new Stored(answer, details(answer));
    }

    /** Only then is it sure that a load that failed has stored nothing. */
    private static boolean hasTooManyBadRows(JsonObject answer, StreamLoadFormat format) {
        long selected = number(answer, "NumberTotalRows") - number(answer, "NumberUnselectedRows");
        long filtered = number(answer, "NumberFilteredRows");
        // Doris may stop at the first bad row, before it has counted any.
        return BAD_DATA.matcher(text(answer, "Message")).find()
                || (filtered > 0 && (selected <= 0 || (double) filtered / selected > format.filterRatio()));
    }

    private Stored uncounted(StreamLoadFormat format, String label) {
        if (format.mayLeaveRowsOut()) {
            throw config.error(
                    StreamLoadFormat.LOAD_PROPS,
                    table + " has stored the load with the label " + label
                            + ", but the answer was lost, and with it the number of rows that were left out; check the table."
                            + " A job without max_filter_ratio and where goes on after a lost answer");
        }
        return new Stored(0, 0, "");
    }

    /** Waits for the end of an earlier try. */
    private boolean isCommitted(String label) throws IOException, InterruptedException {
        while (true) {
            JsonObject answer = lookUp(label);
            // Doris and StarRocks give it under different names.
            String state = text(answer, answer.has("state") ? "state" : "data");
            switch (state) {
                case "VISIBLE", "COMMITTED" -> {
                    return true;
                }
                case "ABORTED" -> {
                    return false;
                }
                case "PREPARE", "PREPARED", "PRECOMMITTED" -> Thread.sleep(POLL_MILLIS);
                default ->
                    throw config.error(
                            LOAD_URL,
                            "it is unknown whether " + table + " has stored the load with the label " + label
                                    + ", whose state is \"" + state + "\"; look it up, and name front ends in loadUrl");
            }
        }
    }

    private JsonObject lookUp(String label) throws IOException {
        return ask(table.api() + "/get_load_state?label=" + Http.escaped(label), uri -> http.send("GET", uri));
    }

    private JsonObject put(String label, StreamLoadFormat format, WriteBuffer body) throws IOException {
        Map<String, String> headers = new HashMap<>(format.headers());
        headers.put("label", label);
        // A front end answers with a redirect before it reads the rows.
        headers.put("Expect", "100-continue");
        return ask(
                table.tablePath() + "/_stream_load",
                uri -> http.send("PUT", uri, headers, body.array(), body.length()));
    }

    private interface Request {
        Http.Reply send(URI uri) throws IOException;
    }

    private JsonObject ask(String path, Request request) throws IOException {
        for (int tried = 1; ; tried++) {
            try {
                return follow(URI.create(servers.get(current) + path), request);
            } catch (IOException e) {
                current = (current + 1) % servers.size();
                if (tried == servers.size() || !Http.neverSent(e)) {
                    throw e;
                }
            }
        }
    }

    /** The protocol wants the login sent on to the back end that a front end names. */
    private JsonObject follow(URI first, Request request) throws IOException {
        URI uri = first;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            try (Http.Reply reply = request.send(uri)) {
                if (reply.status() != 307) {
                    return answer(reply, uri);
                }
                URI next = located(uri, reply.header("Location").orElse(""));
                if (!next.getScheme().equals("https") && !next.getScheme().equals(uri.getScheme())) {
                    throw config.error(
                            LOAD_URL,
                            "the server redirects to " + next.getScheme() + "://" + next.getRawAuthority()
                                    + ", where the password would lack TLS; give the back ends TLS, or use http here");
                }
                uri = next;
            }
        }
        throw config.error(
                LOAD_URL,
                "the server redirects more than " + MOST_REDIRECTS + " times; name the HTTP port of a front end");
    }

    /** Doris repeats the login in the URL, from which it must not reach a message. */
    private URI located(URI base, String location) {
        try {
            return base.resolve(new URI(location.replaceFirst("^(https?://).*@", "$1")));
        } catch (URISyntaxException e) {
            throw config.error(LOAD_URL, "the server redirects to what is no URL; name the HTTP port of a front end");
        }
    }

    private JsonObject answer(Http.Reply reply, URI uri) throws IOException {
        String text = reply.text();
        JsonObject answer = new JsonObject();
        try {
            answer = JsonParser.parseString(text).getAsJsonObject();
        } catch (JsonParseException | IllegalStateException e) {
            answer.addProperty("Message", "status " + reply.status() + " from " + uri.getRawAuthority() + ": " + text);
        }
        if (reply.status() == 401
                || reply.status() == 403
                || text(answer, "code").equals("401")) {
            throw config.error(
                    Database.PASSWORD,
                    uri.getRawAuthority() + " refused the login: " + details(answer)
                            + "; check username and password, and the rights to load " + table
                            + " and, without jdbcUrl, to select from it");
        }
        // A proxy's failure says nothing about the load.
        if (reply.status() >= 500) {
            throw new IOException(details(answer));
        }
        return answer;
    }

    private TransientException lost(IOException cause) {
        return new TransientException(
                config.place(LOAD_URL) + ": no answer from " + String.join(", ", servers) + ": " + Http.reason(cause)
                        + "; check that the HTTP ports of " + product.name() + "'s front and back ends can be reached",
                cause);
    }

    private String newLabel() {
        return config.get(product.prefix()) + UUID.randomUUID();
    }

    private static String details(JsonObject answer) {
        String told = Stream.of("Message", "msg", "data", "FirstErrorMsg", "ErrorURL")
                .map(key -> text(answer, key))
                .filter(text -> !text.isEmpty() && !text.equals("OK"))
                .collect(joining("; "));
        String status =
                answer.has("Status") ? text(answer, "Status") : "the answer is not one of Stream Load: " + answer;
        return Http.brief(told.isEmpty() ? status : told);
    }

    private static String text(JsonObject answer, String key) {
        return answer.get(key) instanceof JsonPrimitive value ? value.getAsString() : "";
    }

    private static long number(JsonObject answer, String key) {
        return answer.get(key) instanceof JsonPrimitive value ? value.getAsLong() : 0;
    }
}
