package io.dataxosgi.plugin.mysql.binlog;

import io.dataxosgi.spi.State;
import java.util.HashMap;
import java.util.Map;

/**
 * A place between two transactions of a server's log.
 *
 * @param stamp the server and the second that began the file, which tell it from another of its name, and our database
 * @param prepared by their ids, where the XA transactions start that are not yet decided; empty for one that is not of our database
 */
record BinlogPoint(String file, long offset, String stamp, Map<String, String> prepared) {
    static BinlogPoint of(State state) {
        Map<String, String> prepared = new HashMap<>();
        state.state("prepared").values().forEach((id, start) -> prepared.put(id, (String) start));
        return new BinlogPoint(state.text("file"), state.number("offset"), state.text("stamp"), prepared);
    }

    State state() {
        return new State(
                1,
                Map.of(
                        "file",
                        file,
                        "offset",
                        offset,
                        "stamp",
                        stamp,
                        "prepared",
                        new State(1, new HashMap<>(prepared))));
    }

    /** The files of a log are numbered. */
    static long numberOf(String file) {
        return Long.parseLong(file.substring(file.lastIndexOf('.') + 1));
    }
}
