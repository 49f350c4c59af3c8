package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How to set up and run one kind of server. */
interface Recipe {
    /** Finds or installs the programs. The folder is the server's own, and is deleted with it. */
    Programs programs(Path folder) throws IOException;

    /** Creates the data files, and an account that may do anything. */
    void initialize(Programs programs, Path folder, String username, String password) throws IOException;

    /** The command that runs the server in the foreground, logging to its output. */
    List<String> command(Programs programs, Path folder, int port) throws IOException;

    Facts facts();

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
