package io.dataxosgi.plugin.elasticsearch;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.dataxosgi.kit.http.Http;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes the index ready for the rows, and afterwards for its readers. */
final class IndexJob implements Writer.Job {
    private static final Parameter<String> TYPE = Parameter.text(
                    "indexType", "The type, for servers before version 7; by default the index's name.")
            .alias("type");
    private static final Parameter<Integer> VERSION =
            Parameter.integer("esVersion", "The server's major version, for a user who may not ask for it.", 1, 99);
    private static final Parameter<Boolean> TRUNCATE = Parameter.flag(
                    "truncate", "Whether to delete the index first, and create it anew.")
            .alias("cleanup")
            .orElse(false);
    private static final Parameter<Object> SETTINGS =
            Parameter.json("settings", "The settings of an index that is created.");
    private static final Parameter<List<String>> KEPT_SETTINGS = Parameter.text(
                    "includeSettingKeys", "The settings that truncate keeps, unless settings gives them.")
            .list()
            .orElse(List.of("number_of_shards", "number_of_replicas"));
    private static final Parameter<Boolean> DYNAMIC = Parameter.flag(
                    "dynamic", "Whether to leave the mapping to the server, in place of sending that of column.")
            .orElse(false);
    private static final Parameter<String> DST_DYNAMIC =
            Parameter.text("dstDynamic", "The value of dynamic in the mapping that is sent.");
    private static final Parameter<String> ALIAS = Parameter.text(
                    "alias", "An alias to give the index once all rows are in.")
            .orElse("");
    private static final Parameter<String> ALIAS_MODE = Parameter.choice(
                    "aliasMode",
                    "With exclusive, other indexes lose the alias at the same moment.",
                    "append",
                    "exclusive")
            .orElse("append");
    private static final Parameter<String> MASTER_TIMEOUT = Parameter.text(
                    "masterTimeout", "How long the cluster may take to change the index.")
            .orElse("5m");
    static final List<Parameter<?>> PARAMETERS = List.of(
            TYPE, VERSION, TRUNCATE, SETTINGS, KEPT_SETTINGS, DYNAMIC, DST_DYNAMIC, ALIAS, ALIAS_MODE, MASTER_TIMEOUT);

    private static final int FIRST_WITHOUT_TYPES = 7;

    private final Config config;
    private final JobContext context;
    private final boolean replay;
    private final BulkActions actions;
    private final String name;
    private final ClusterClient cluster;
    private final Optional<String> type;

    /** A replay leaves the index and its alias as they are. */
    IndexJob(Config config, JobContext context, boolean replay) {
        this.config = config;
        this.context = context;
        this.replay = replay;
        actions = new BulkActions(config, context);
        context.sourceSchemas().forEach(source -> actions.check(source, context));
        name = config.get(ClusterClient.INDEX);
        cluster = new ClusterClient(config, 0, context);
        try {
            // The answer does not matter, only that the login works.
            exists();
            type = config.find(VERSION).orElseGet(this::version) < FIRST_WITHOUT_TYPES
                    ? Optional.of(config.find(TYPE).orElse(name))
                    : Optional.empty();
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    @Override
    public Writer.Delivery delivery() {
        return actions.areRepeatable() ? Writer.Delivery.IDEMPOTENT : Writer.Delivery.DIRECT;
    }

    @Override
    public boolean clearsTarget() {
        return !replay && config.get(TRUNCATE);
    }

    /** Rows with one id make one document, so then only an empty index tells. */
    @Override
    public boolean holdsAtLeast(String table, long rows) {
        if (rows == 0 || actions.mayDelete()) {
            return true;
        }
        if (!exists()) {
            return false;
        }
        String what = "cannot count " + name;
        // Without a refresh, the last documents may not show.
        if (!cluster.ask(what, "POST", cluster.index() + "/_refresh", null).isSuccess()) {
            return true;
        }
        ClusterClient.Answer counted = cluster.ask(what, "GET", cluster.index() + "/_count", null);
        return !counted.isSuccess() || counted.body().get("count").getAsLong() >= (actions.onlyAdd() ? rows : 1);
    }

    @Override
    public void prepare() {
        if (replay) {
            return;
        }
        String patience = "?master_timeout=" + Http.escaped(config.get(MASTER_TIMEOUT));
        JsonObject settings = new JsonObject();
        boolean exists = exists();
        if (exists && config.get(TRUNCATE)) {
            keepSettings(settings);
            cluster.call("cannot delete " + name, "DELETE", cluster.index() + patience, null);
            exists = false;
        }
        if (!exists) {
            create(settings, patience);
        } else if (!config.get(DYNAMIC)) {
            String path = cluster.index() + "/_mapping" + typePath() + patience;
            cluster.call("column does not fit the mapping of " + name, "PUT", path, mapping());
        }
    }

    @Override
    public List<Split> split(List<Split> sources) {
        return Collections.nCopies(sources.size(), Split.of(State.EMPTY.with(BulkTask.TYPE_PATH, typePath())));
    }

    @Override
    public void post() {
        // A user who may not refresh sees the rows a moment later.
        ClusterClient.Answer refreshed =
                cluster.ask("cannot refresh " + name, "POST", cluster.index() + "/_refresh", null);
        if (!refreshed.isSuccess()) {
            context.logger().log(Level.INFO, "The index was not refreshed: " + refreshed.complaint());
        }
        if (!replay && !config.get(ALIAS).isBlank()) {
            addAlias(config.get(ALIAS));
        }
        context.note("Rows are in index " + name);
    }

    @Override
    public void close() {
        cluster.close();
    }

    private boolean exists() {
        return cluster.callUnless(404, "cannot find " + name, "HEAD", cluster.index(), null)
                .isPresent();
    }

    /** OpenSearch counts from 1 again, and has no types. */
    private int version() {
        ClusterClient.Answer answer = cluster.ask("cannot ask for the version", "GET", "/", null);
        if (!(answer.body().get("version") instanceof JsonObject version) || version.has("distribution")) {
            return FIRST_WITHOUT_TYPES;
        }
        return Integer.parseInt(version.get("number").getAsString().replaceFirst("\\..*", ""));
    }

    private void keepSettings(JsonObject kept) {
        JsonObject indexes = cluster.call(
                "cannot read the settings of " + name, "GET", cluster.index() + "/_settings?flat_settings=true", null);
        if (!indexes.has(name)) {
            throw config.error(
                    TRUNCATE, name + " is an alias or a data stream, which is not deleted; name the index itself");
        }
        indexes.getAsJsonObject(name).getAsJsonObject("settings").asMap().forEach((key, value) -> {
            if (config.get(KEPT_SETTINGS).stream()
                    .anyMatch(wanted -> (key + ".").startsWith(qualified(wanted) + "."))) {
                kept.add(key, value);
            }
        });
    }

    private void create(JsonObject settings, String patience) {
        flatten("", ClusterClient.JSON.toJsonTree(config.find(SETTINGS).orElse(Map.of())), settings);
        Map<String, Object> index = config.get(DYNAMIC)
                ? Map.of("settings", settings)
                : Map.of("settings", settings, "mappings", type.isEmpty() ? mapping() : Map.of(type.get(), mapping()));
        ClusterClient.Answer answer = cluster.ask("cannot create " + name, "PUT", cluster.index() + patience, index);
        // Another job may have been quicker.
        if (!answer.body().toString().contains("resource_already_exists_exception")) {
            cluster.accepted("cannot create " + name, answer);
        }
    }

    /** A setting has several spellings, of which the server takes only one at a time. */
    private static void flatten(String key, JsonElement value, JsonObject settings) {
        if (value instanceof JsonObject members) {
            members.asMap()
                    .forEach((member, inner) -> flatten(key.isEmpty() ? member : key + "." + member, inner, settings));
        } else {
            settings.add(qualified(key), value);
        }
    }

    private static String qualified(String setting) {
        return setting.startsWith("index.") ? setting : "index." + setting;
    }

    private JsonObject mapping() {
        JsonObject properties = new JsonObject();
        TargetField.all(config, context).stream()
                .filter(field -> !field.isMetadata())
                .forEach(field -> properties.add(field.name(), field.mapping()));
        JsonObject mapping = new JsonObject();
        config.find(DST_DYNAMIC).ifPresent(value -> mapping.addProperty("dynamic", value));
        mapping.add("properties", properties);
        return mapping;
    }

    private void addAlias(String alias) {
        String what = "cannot give " + name + " the alias " + alias;
        List<Object> actions = new ArrayList<>();
        if (config.get(ALIAS_MODE).equals("exclusive")) {
            JsonObject holders = cluster.callUnless(404, what, "GET", "/_alias/" + Http.escaped(alias), null)
                    .orElseGet(JsonObject::new);
            holders.keySet().stream()
                    .filter(other -> !other.equals(name))
                    .forEach(other -> actions.add(Map.of("remove", Map.of("index", other, "alias", alias))));
        }
        actions.add(Map.of("add", Map.of("index", name, "alias", alias)));
        cluster.call(what, "POST", "/_aliases", Map.of("actions", actions));
    }

    private String typePath() {
        return type.map(text -> "/" + Http.escaped(text)).orElse("");
    }
}
