package io.dataxosgi.http;

import static io.dataxosgi.http.Route.Access.ADMINISTRATOR;
import static io.dataxosgi.http.Route.Access.ANYONE;
import static io.dataxosgi.http.Route.Access.USER;

import io.dataxosgi.api.job.JobService;
import java.util.List;
import java.util.function.Supplier;

/** Every route, and who may take it. */
final class Routes {
    private Routes() {}

    static List<Route> all(Supplier<JobService> engine, Metrics metrics) {
        JobRoutes jobs = new JobRoutes(engine);
        RunFiles files = new RunFiles(jobs);

        ServerRoutes server = new ServerRoutes(engine);
        return List.of(
                new Route("GET", "/health", ANYONE, server::health),
                new Route("GET", "/metrics", USER, metrics::scrape),
                new Route("GET", "/api/server", USER, server::describe),
                new Route("GET", "/api/openapi.json", USER, Resources::openApi),
                new Route("GET", "/api/jobs", USER, jobs::list),
                new Route("POST", "/api/jobs", ADMINISTRATOR, jobs::submit),
                new Route("GET", "/api/jobs/{id}", USER, jobs::show),
                new Route("GET", "/api/jobs/{id}/events", USER, jobs::follow),
                new Route("POST", "/api/jobs/{id}/cancel", ADMINISTRATOR, jobs::cancel),
                new Route("GET", "/api/jobs/{id}/log", ADMINISTRATOR, files::log),
                new Route("GET", "/api/jobs/{id}/rejected", ADMINISTRATOR, files::rejected),
                new Route("POST", "/api/check", ADMINISTRATOR, exchange -> jobs.check(exchange, false)),
                new Route("POST", "/api/check/offline", ADMINISTRATOR, exchange -> jobs.check(exchange, true)),
                new Route("GET", "/api/plugins", USER, server::plugins),
                new Route("GET", "/api/template", USER, server::template),
                new Route("GET", "/", USER, Resources::page),
                new Route("GET", "/page/{file}", USER, Resources::pagePart));
    }
}
