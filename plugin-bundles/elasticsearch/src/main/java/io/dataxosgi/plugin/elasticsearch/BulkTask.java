package io.dataxosgi.plugin.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.dataxosgi.kit.batch.BatchingTask;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.http.Http;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes rows in bulk requests, and sends again only the items that the server was too busy for. */
final class BulkTask extends BatchingTask {
    private static final Parameter<Integer> BATCH_SIZE = Parameter.integer(
                    "batchSize", "The most rows in one request, which also ends at 2 MB.", 1, Integer.MAX_VALUE)
            .orElse(1024)
            .changeable();
    private static final Parameter<Integer> TRY_SIZE = Parameter.integer(
                    "trySize", "How often to try a row that the cluster cannot take just now.", 1, Integer.MAX_VALUE)
            .orElse(30)
            .changeable();
    private static final Parameter<Long> TRY_INTERVAL = Parameter.longInteger(
                    "tryInterval",
                    "The longest pause between two tries, in milliseconds. Pauses double from half a second.",
                    0,
                    Long.MAX_VALUE)
            .orElse(60_000L)
            .changeable();
    private static final Parameter<Boolean> IGNORE_PARSE_ERROR = Parameter.flag(
                    "ignoreParseError",
                    "Whether a document that does not fit the mapping is dirty. If not, it fails the job.")
            .orElse(true);
    private static final Parameter<Boolean> IGNORE_WRITE_ERROR = Parameter.flag(
                    "ignoreWriteError",
                    "Whether a row that is refused for another cause, or too often, is dirty. If not, it fails the job.")
            .orElse(false);
    private static final Parameter<Object> URL_PARAMS =
            Parameter.json("urlParams", "Parameters of each bulk request, such as pipeline.");
    static final List<Parameter<?>> PARAMETERS =
            List.of(BATCH_SIZE, TRY_SIZE, TRY_INTERVAL, IGNORE_PARSE_ERROR, IGNORE_WRITE_ERROR, URL_PARAMS);

    /** In a split: the part of the path that old servers want for the type; else empty. */
    static final String TYPE_PATH = "typePath";

    private static final int BATCH_BYTES = 2 << 20;
    private static final long FIRST_PAUSE_MILLIS = 500;
    private static final String REFUSED = "the server refuses the document";

    private record Item(int row, String lines) {}

    private final Config config;
    private final BulkActions actions;
    private final ClusterClient cluster;
    private final String path;
    private final String what;
    private final int batchSize;
    private final Set<String> ids = new HashSet<>();
    private final List<Item> items = new ArrayList<>();
    private final WriteBuffer body = new WriteBuffer();

    /** Why the last try left items over. */
    private String obstacle = "";

    BulkTask(Config config, State split, WriteContext context) {
        super(context);
        this.config = config;
        actions = new BulkActions(config, context);
        batchSize = config.get(BATCH_SIZE);
        what = "cannot write " + config.get(ClusterClient.INDEX);
        String more = config.find(URL_PARAMS).orElse(Map.of()) instanceof Map<?, ?> map
                ? map.entrySet().stream()
                        .map(entry -> "&" + Http.escaped(entry.getKey().toString()) + "="
                                + Http.escaped(String.valueOf(entry.getValue())))
                        .collect(joining())
                : "";
        cluster = new ClusterClient(config, context.taskId(), context);
        path = cluster.index() + split.text(TYPE_PATH)
                + "/_bulk?filter_path=items.*.status,items.*.result,items.*.failure_store,items.*.error,error" + more;
    }

    @Override
    protected void add(Row row) throws InterruptedException {
        BulkActions.Action action = actions.of(row);
        // An item that is sent again must not overtake a later one of its document.
        if (ids.contains(action.id())) {
            flush();
        }
        if (!action.id().isEmpty()) {
            ids.add(action.id());
        }
        items.add(new Item(rows.size(), action.lines()));
    }

    @Override
    protected boolean isFull() {
        return items.size() >= batchSize || rows.memorySize() >= BATCH_BYTES;
    }

    @Override
    public void close() {
        cluster.close();
    }

    @Override
    protected void sendRequest() throws InterruptedException {
        List<Item> left = items;
        long pause = FIRST_PAUSE_MILLIS;
        for (int tries = 0; !left.isEmpty() && tries < config.get(TRY_SIZE); tries++) {
            if (tries > 0) {
                context.warn("trying again: " + config.get(ClusterClient.INDEX) + " cannot take every row just now");
                context.logger().log(Level.DEBUG, left.size() + " rows are left: " + obstacle);
                pause = Math.min(pause, config.get(TRY_INTERVAL));
                Thread.sleep(pause);
                pause *= 2;
            }
            left = send(left);
        }
        String reason = "the cluster did not take the row in " + config.get(TRY_SIZE) + " tries";
        left.forEach(item -> refuse(item, IGNORE_WRITE_ERROR, reason, obstacle));
        items.clear();
        ids.clear();
    }

    /** Returns the items that may be tried again. */
    private List<Item> send(List<Item> sent) {
        body.truncate(0);
        sent.forEach(item -> body.write(item.lines().getBytes(UTF_8)));
        ClusterClient.Answer answer;
        try {
            answer = cluster.send("POST", path, "application/x-ndjson", body);
        } catch (IOException e) {
            return again(sent, Http.neverSent(e), Http.reason(e));
        }
        if (ClusterClient.mayPass(answer.status())) {
            return again(sent, answer.status() == ClusterClient.BUSY, answer.complaint());
        }
        JsonArray results = cluster.accepted(what, answer).getAsJsonArray("items");
        if (results == null || results.size() != sent.size()) {
            throw config.error(
                    ClusterClient.INDEX,
                    what + ": the answer does not tell of every row; check the index and urlParams");
        }
        List<Item> left = new ArrayList<>();
        for (int i = 0; i < sent.size(); i++) {
            Map.Entry<String, JsonElement> result =
                    results.get(i).getAsJsonObject().entrySet().iterator().next();
            if (!settle(sent.get(i), result.getKey(), result.getValue().getAsJsonObject())) {
                left.add(sent.get(i));
            }
        }
        return left;
    }

    private List<Item> again(List<Item> sent, boolean untouched, String cause) {
        if (!untouched && !actions.areRepeatable()) {
            throw config.error(
                    ClusterClient.INDEX,
                    what + ": " + cause
                            + "; it is unknown whether the last batch was stored, and sending it again could double it; give the documents ids");
        }
        obstacle = cause;
        return sent;
    }

    /** Returns whether the item is written, filtered or dirty. */
    private boolean settle(Item item, String verb, JsonObject result) {
        int status = result.get("status").getAsInt();
        JsonElement error = result.get("error");
        if (error == null && says(result, "failure_store", "used")) {
            refuse(item, IGNORE_PARSE_ERROR, REFUSED, "it has put it into the failure store, which tells why");
        } else if (error == null) {
            // A pipeline has dropped the document, or there was none to delete. An update that changes nothing has its
            // row in place.
            if ((says(result, "result", "noop") && !verb.equals("update")) || says(result, "result", "not_found")) {
                context.filtered(1);
            } else {
                context.written(1);
            }
        } else if (ClusterClient.mayPass(status)) {
            obstacle = ClusterClient.describe(error);
            return false;
        } else if (status == 409) {
            context.reject(rows.row(item.row()), new DataException("version conflict", ClusterClient.describe(error)));
        } else {
            // A closed index gives the status of a bad document.
            boolean inData = status == 400
                    && !error.toString().matches("(?s).*\"type\":\"(index_closed|invalid_index_name)_exception\".*");
            refuse(item, inData ? IGNORE_PARSE_ERROR : IGNORE_WRITE_ERROR, REFUSED, ClusterClient.describe(error));
        }
        return true;
    }

    private static boolean says(JsonObject result, String key, String word) {
        return new JsonPrimitive(word).equals(result.get(key));
    }

    private void refuse(Item item, Parameter<Boolean> tolerance, String reason, String detail) {
        Row row = rows.row(item.row());
        if (!config.get(tolerance)) {
            throw config.error(
                    ClusterClient.INDEX,
                    what + ": " + row.place().describe(context.taskId()) + ": " + reason + ": " + detail
                            + "; remove the cause, or set " + tolerance.name() + " to count such rows as dirty");
        }
        context.reject(row, new DataException(reason, detail));
    }
}
