package io.dataxosgi.http;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.RefusedException;
import io.dataxosgi.spi.JobException;
import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves every route on the HTTP whiteboard, and hears of every job for the metrics. */
@Component(
        immediate = true,
        service = {Servlet.class, Reporter.class},
        property = "osgi.http.whiteboard.servlet.pattern=/*")
public final class DataxServlet extends HttpServlet implements Reporter {
    private static final Logger LOG = LoggerFactory.getLogger(DataxServlet.class);

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    private volatile @Nullable JobService engine;

    private final AccessControl accessControl = new AccessControl();
    private final Metrics metrics = new Metrics(this::engine);
    private final List<Route> routes = Routes.all(this::engine, metrics);

    private JobService engine() {
        JobService current = engine;
        if (current == null) {
            throw new Problem(503, "the engine is not running. Start it with: bundle:start io.dataxosgi.engine");
        }
        return current;
    }

    @Deactivate
    void deactivate() {
        // That ends the event streams.
        engine = null;
    }

    @Override
    public void report(Communication totals) {
        if (engine != null) {
            metrics.count(totals);
        }
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Exchange exchange = new Exchange(request, response);
        try {
            dispatch(exchange);
        } catch (Problem problem) {
            exchange.fail(problem);
        } catch (RefusedException refusal) {
            exchange.fail(Problem.of(refusal));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            exchange.fail(new Problem(503, "the server is stopping"));
        } catch (RuntimeException e) {
            // The query is left out, since a variable may be a password.
            LOG.error("{} {} failed", request.getMethod(), request.getRequestURI(), e);
            boolean explained = e instanceof JobException && exchange.byAdministrator();
            exchange.fail(
                    new Problem(500, explained ? String.valueOf(e.getMessage()) : "the server's log has the cause"));
        }
    }

    /** A stranger learns nothing, not even which routes exist. */
    private void dispatch(Exchange exchange) throws IOException, InterruptedException {
        List<Route> here =
                routes.stream().filter(route -> route.matches(exchange.path())).toList();
        Optional<Route> chosen = here.stream()
                .filter(route -> route.method().equals(exchange.method()))
                .findFirst();
        Route.Access access = chosen.map(Route::access).orElse(Route.Access.USER);
        if (access != Route.Access.ANYONE) {
            exchange.madeBy(accessControl.admit(exchange, access));
        }
        if (here.isEmpty()) {
            throw new Problem(404, "there is no such route; /api/openapi.json lists them");
        }
        String allowed = here.stream().map(Route::method).collect(Collectors.joining(", "));
        chosen.orElseThrow(() -> new Problem(405, "this route takes " + allowed).with("Allow", allowed))
                .handler()
                .handle(exchange);
    }
}
