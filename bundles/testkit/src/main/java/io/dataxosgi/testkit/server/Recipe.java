package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How to set up and run one kind of server. */
interface Recipe {
    /** Finds or installs the programs, and creates the data files, with an account that may do anything. */
    Launch setUp(Site site) throws IOException;

    Facts facts();

    /** Where a server is to be. It runs in its folder, which is deleted with it. */
    record Site(Path folder, int port, String username, String password) {}

    /** The command that runs the server in the foreground, logging to its output, and the programs that go with it. */
    record Launch(Programs programs, List<String> command) {}

    /**
     * What is the same for every server of the kind.
     *
     * @param database the one that exists from the start
     * @param readyLine part of the log line that says that clients may connect
     * @param stopSignal the one that ends the server soonest and leaves nothing outside its folder
     * @param testOptions those that trade durability, which no test needs, for speed
     */
    record Facts(String jdbcScheme, String database, String readyLine, String stopSignal, List<String> testOptions) {}
}
