package io.dataxosgi.engine.plugin;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.DataException;

/** Words failures for the user. */
public final class Failures {
    private static final int MOST_CAUSES = 32;

    private Failures() {}

    /** Says who failed, unless the exception was written for the user already. */
    public static RuntimeException attribute(String who, String phase, Throwable failure) {
        if (failure instanceof JobException worded) {
            return worded;
        }
        String cause = failure instanceof DataException ? String.valueOf(failure.getMessage()) : failure.toString();
        return new JobException(who + " failed in " + phase + ": " + cause, failure);
    }

    public static String describe(Throwable failure) {
        if (isOutOfMemory(failure)) {
            return "out of memory with a heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MB; lower"
                    + " job.setting.speed.channel or the writer's batchSize, or raise -Xmx in JAVA_OPTS";
        }
        return failure instanceof JobException ? String.valueOf(failure.getMessage()) : "the engine failed: " + failure;
    }

    /** Drivers wrap the error in exceptions of their own. */
    public static boolean isOutOfMemory(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++) {
            if (cause instanceof OutOfMemoryError) {
                return true;
            }
            cause = cause.getCause();
        }
        return false;
    }
}
