package io.dataxosgi.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides whether a request may go on. */
final class AccessControl {
    private static final Pattern BASIC = Pattern.compile("(?i)Basic +(\\S+)");

    /** Each holds one of the server's 200 threads. */
    private static final int MOST_DELAYED_LOGINS = 64;

    private final LoginThrottle throttle = new LoginThrottle(Duration.ofMillis(250), MOST_DELAYED_LOGINS);

    User admit(Exchange exchange, Route.Access access) throws InterruptedException {
        User user = logIn(exchange)
                .orElseThrow(
                        () -> new Problem(401, "give the name and password of a Karaf user, by Basic authentication")
                                .with("WWW-Authenticate", "Basic realm=\"DataX OSGi\", charset=\"UTF-8\""));
        if (access == Route.Access.ADMINISTRATOR) {
            if (!user.administrator()) {
                throw new Problem(403, "this needs the Karaf role admin, which this user lacks");
            }
            if (!exchange.method().equals("GET")) {
                refuseOtherSites(exchange);
            }
        }
        return user;
    }

    private Optional<User> logIn(Exchange exchange) throws InterruptedException {
        String[] words = credentials(exchange.header("Authorization").orElse(""));
        return words.length == 2
                ? throttle.logIn(words[0], exchange.client(), () -> User.logIn(words[0], words[1]))
                : Optional.empty();
    }

    private static String[] credentials(String authorization) {
        Matcher basic = BASIC.matcher(authorization);
        try {
            return basic.matches()
                    ? new String(Base64.getDecoder().decode(basic.group(1)), UTF_8).split(":", 2)
                    : new String[0];
        } catch (IllegalArgumentException e) {
            return new String[0];
        }
    }

    /**
     * A browser adds the user's password to requests that other sites make. It tells where they come from, and lets
     * them send the type JSON only to a server that agrees, which this one never does.
     */
    private static void refuseOtherSites(Exchange exchange) {
        String host = exchange.header("Host").orElse("");
        boolean ownSite = exchange.header("Sec-Fetch-Site")
                .map("same-origin"::equals)
                .or(() -> exchange.header("Origin").map(origin -> origin.endsWith("://" + host)))
                .orElse(true);
        if (!ownSite) {
            throw new Problem(403, "a page of another site cannot start or cancel jobs");
        }
        String type =
                exchange.header("Content-Type").orElse("").split(";", 2)[0].strip();
        if (!type.equalsIgnoreCase(Exchange.JSON)) {
            throw new Problem(415, "send the header Content-Type: application/json, even with no body");
        }
    }
}
