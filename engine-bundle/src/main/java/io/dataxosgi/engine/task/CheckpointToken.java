package io.dataxosgi.engine.task;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonParseException;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.rejected.Segment;
import io.dataxosgi.engine.store.Digests;
import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a task had done at a checkpoint. Writers store it, as a line of JSON and a line with a signature:
 * the remainder may hold SQL for the source, which whoever can write to the target must not get to choose.
 *
 * @param sequence counts the task's checkpoints from 1, over all attempts
 * @param remainder the split that reads on from here; absent after the last row
 */
public record CheckpointToken(
        int format,
        long sequence,
        @Nullable State remainder,
        Map<Counter, Long> counters,
        Map<String, List<String>> messages,
        List<Segment> rejected) {
    static final int FORMAT = 1;

    public CheckpointToken {
        Stream.of(counters, messages, rejected).forEach(member -> requireNonNull(member, "a member is missing"));
    }

    /** A task that has done nothing yet. */
    static CheckpointToken start(TaskPlan plan) {
        return new CheckpointToken(
                FORMAT, 0, StoredJson.decodeState(plan.readerState()), Map.of(), Map.of(), List.of());
    }

    public static CheckpointToken of(Sealed sealed) {
        try {
            return StoredJson.decode(
                    json(sealed), CheckpointToken.class, FORMAT, "a checkpoint of the unfinished load");
        } catch (JsonParseException e) {
            throw damaged(String.valueOf(e.getMessage()), e);
        }
    }

    /** Reads a checkpoint that a writer gives back. */
    static CheckpointToken verified(Sealed sealed, LoadInfo load, int taskId) {
        CheckpointToken token = of(sealed);
        if (!sealed.token().equals(signed(json(sealed), load, taskId))) {
            throw damaged("it is not as it was written", null);
        }
        return token;
    }

    /** With no guarantee, no task goes on from it. */
    String encode(LoadInfo load, int taskId) {
        String json = StoredJson.encode(this);
        return load.isGuaranteed() ? signed(json, load, taskId) : json;
    }

    private static String signed(String json, LoadInfo load, int taskId) {
        return json + "\n" + Digests.hmacSha256(load.signingKey(), taskId + json);
    }

    private static String json(Sealed sealed) {
        return sealed.token().lines().findFirst().orElse("");
    }

    private static JobException damaged(String how, @Nullable Throwable cause) {
        return new JobException(
                "a checkpoint of the unfinished load is damaged (" + how
                        + "); see what the target holds, and run with --restart",
                cause);
    }
}
