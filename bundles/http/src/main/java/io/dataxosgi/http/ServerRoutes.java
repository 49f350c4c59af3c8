package io.dataxosgi.http;

import com.google.gson.JsonObject;
import io.dataxosgi.api.job.JobService;
import java.io.IOException;
import java.util.function.Supplier;

/** How the server is. */
record ServerRoutes(Supplier<JobService> engine) {

    /** Anyone may ask, so it tells only whether the engine answers. */
    void health(Exchange exchange) throws IOException {
        engine.get().load();
        exchange.sendJson(200, "{\"status\":\"UP\"}");
    }

    void describe(Exchange exchange) throws IOException {
        JobService.Load load = engine.get().load();
        JsonObject json = new JsonObject();
        json.addProperty("user", exchange.user().name());
        json.addProperty("administrator", exchange.byAdministrator());
        json.addProperty("running", load.running());
        json.addProperty("queued", load.queued());
        exchange.sendJson(200, json.toString());
    }
}
