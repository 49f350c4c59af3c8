package io.dataxosgi.http;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.plugin.Deployment;
import io.dataxosgi.api.plugin.PluginInfo;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.ValueType;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/** How the server is, and its plugins with what they declare. */
record ServerRoutes(Supplier<JobService> engine) {
    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    private record Server(String user, boolean administrator, int running, int queued) {}

    private record Plugins(JsonArray plugins, List<String> refusedJars) {}

    /** Anyone may ask, so it tells only whether the engine answers. */
    void health(Exchange exchange) throws IOException {
        engine.get().load();
        exchange.sendJson(200, "{\"status\":\"UP\"}");
    }

    void describe(Exchange exchange) throws IOException {
        JobService.Load load = engine.get().load();
        Server server = new Server(exchange.user().name(), exchange.byAdministrator(), load.running(), load.queued());
        exchange.sendJson(200, GSON.toJson(server));
    }

    void plugins(Exchange exchange) throws IOException {
        JsonArray plugins = new JsonArray();
        for (PluginInfo plugin : engine.get().plugins()) {
            JsonObject json = new JsonObject();
            json.addProperty("name", plugin.name());
            json.addProperty("kind", plugin.kind());
            json.addProperty("version", plugin.version());
            json.addProperty("state", plugin.state());
            json.addProperty("runningJobs", plugin.runningJobs());
            json.addProperty("description", plugin.spec().description());
            json.add("parameters", describe(plugin.spec().parameters()));
            plugins.add(json);
        }
        List<String> refused = engine.get().refusedJars().stream()
                .map(Deployment.Refusal::reason)
                .toList();
        exchange.sendJson(200, GSON.toJson(new Plugins(plugins, refused)));
    }

    private static JsonArray describe(List<Parameter<?>> parameters) {
        JsonArray described = new JsonArray();
        for (Parameter<?> parameter : parameters) {
            JsonObject json = new JsonObject();
            json.addProperty("name", parameter.name());
            json.addProperty("description", parameter.description());
            json.addProperty("required", parameter.isRequired());
            json.addProperty("secret", parameter.isSecret());
            json.add("aliases", GSON.toJsonTree(parameter.aliases()));
            parameter
                    .defaultValue()
                    .filter(value -> !parameter.isSecret())
                    .ifPresent(value -> json.add("default", GSON.toJsonTree(value)));
            describe(parameter.type(), json);
            described.add(json);
        }
        return described;
    }

    private static void describe(ValueType type, JsonObject json) {
        json.addProperty("type", type.jsonType());
        if (type instanceof ValueType.ListOf list) {
            JsonObject items = new JsonObject();
            describe(list.element(), items);
            json.add("items", items);
        } else if (type instanceof ValueType.Struct struct) {
            json.add("members", describe(struct.members()));
        } else if (type instanceof ValueType.Choice choice) {
            json.add("choices", GSON.toJsonTree(choice.words()));
        }
    }

    void template(Exchange exchange) throws IOException {
        Supplier<Problem> lacking =
                () -> new Problem(400, "give a reader and a writer: ?reader=mysqlreader&writer=txtfilewriter");
        String reader = exchange.query("reader").orElseThrow(lacking);
        String writer = exchange.query("writer").orElseThrow(lacking);
        try {
            exchange.sendJson(200, engine.get().template(reader, writer));
        } catch (JobException e) {
            throw new Problem(400, String.valueOf(e.getMessage()));
        }
    }
}
