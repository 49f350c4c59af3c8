package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.util.List;

/**
 * A server from its makers' jars, which a small source of ours starts on loopback with no security.
 *
 * @param name that of the pom which lists the jars
 */
record JavaRecipe(String name, String source) implements Recipe {
    @Override
    public Launch setUp(Site site) throws IOException {
        return Programs.javaSource(source, Programs.jarsOf(name, name + " is missing"), site);
    }

    @Override
    public Facts facts() {
        return new Facts(name, "", "Ready for connections", "KILL", List.of());
    }
}
