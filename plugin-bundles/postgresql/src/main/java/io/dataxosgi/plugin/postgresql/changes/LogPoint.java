package io.dataxosgi.plugin.postgresql.changes;

import io.dataxosgi.spi.State;
import java.util.Map;

/**
 * A place in a server's log. Every transaction whose commit starts before it is in the target.
 *
 * @param system the server's identifier, which its backups and standbys share
 * @param lastCommit where the last of them is committed, or 0. With its time, it shows that a log is still the same
 */
record LogPoint(String system, long lsn, long lastCommit, long lastCommitTime) {
    static LogPoint of(State state) {
        return new LogPoint(
                state.text("system"), state.number("lsn"), state.number("lastCommit"), state.number("lastCommitTime"));
    }

    State state() {
        return new State(
                1, Map.of("system", system, "lsn", lsn, "lastCommit", lastCommit, "lastCommitTime", lastCommitTime));
    }
}
