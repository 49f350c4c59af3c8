package io.dataxosgi.engine.stream;

import com.google.gson.JsonParseException;
import io.dataxosgi.engine.load.JobIdentity;
import io.dataxosgi.engine.store.Digests;
import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.Position;
import io.dataxosgi.spi.change.Progress;
import java.util.Map;
import java.util.TreeMap;

/** Turns positions into the texts that a target keeps, and back. */
final class StoredPositions {
    private static final int FORMAT = 1;

    /**
     * The part that changes with each commit.
     *
     * @param sequence how many rows the stream has had
     * @param transformers a digest of the job's
     */
    record Token(int format, State point, long sequence, String transformers) {}

    private final String transformers;
    private State tables = State.EMPTY;
    private String tablesText = StoredJson.encode(tables);

    StoredPositions(JobIdentity identity) {
        Map<String, String> own = new TreeMap<>(identity.fingerprint());
        own.keySet().removeIf(path -> !path.startsWith("transformer"));
        transformers = Digests.sha256(own.toString()).substring(0, 16);
    }

    @SuppressWarnings("ReferenceEquality") // A source passes the same object until its tables change.
    Progress encode(Position position, long sequence) {
        if (position.tables() != tables) {
            tables = position.tables();
            tablesText = StoredJson.encode(tables);
        }
        return new Progress(StoredJson.encode(new Token(FORMAT, position.point(), sequence, transformers)), tablesText);
    }

    static Token tokenOf(Progress progress) {
        try {
            return StoredJson.decode(progress.point(), Token.class, FORMAT, "the position in the target");
        } catch (JsonParseException e) {
            throw new JobException(
                    "the position in the target is damaged (" + e.getMessage()
                            + "); give the job up with datax mirror --drop, and begin anew",
                    e);
        }
    }

    /** With {@code restart}, only which tables the stream has had. */
    Position decode(Progress progress, boolean restart) {
        Token token = tokenOf(progress);
        Position position =
                new Position(restart ? State.EMPTY : token.point(), StoredJson.decodeState(progress.tables()));
        if (!position.isAtStart() && !token.transformers().equals(transformers)) {
            throw new JobException(
                    "the job's transformers have changed since the target got its rows, so old and new ones would differ;"
                            + " undo that, or copy everything afresh with --restart");
        }
        return position;
    }
}
