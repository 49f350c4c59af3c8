package io.dataxosgi.engine.settings;

import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * The members of {@code job.setting} that say how a job meets faults.
 *
 * @param isStated whether the job or the site names the guarantee. If not, the engine chooses one for each load
 * @param retries how often in a row a step is repeated after a fault that may pass
 * @param stallLimit as the job gives it; zero for none
 */
public record FaultSettings(
        Optional<String> name,
        Guarantee guarantee,
        boolean isStated,
        boolean allowsEmptiedTarget,
        int retries,
        Optional<Duration> stallLimit,
        Duration checkpointInterval) {
    private static final Duration DEFAULT_STALL_LIMIT = Duration.ofHours(1);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final int MOST_DOUBLINGS = 6;

    static final Parameter<String> NAME =
            Parameter.text("name", "Identifies the job from run to run. By default, its source and target do.");
    public static final Parameter<String> GUARANTEE = Parameter.choice(
            "guarantee",
            "What a crash leaves behind. Without it, the same command after a failure doubles no row: the load is repeated, continued or refused.",
            "none",
            "resumable",
            "atomic");
    static final Parameter<Boolean> ALLOW_EMPTIED_TARGET = Parameter.flag(
                    "allowEmptiedTarget",
                    "Whether rows are meant to be taken out of the target, so that an incremental or resumed load does not miss them.")
            .orElse(false);
    static final Parameter<Integer> RETRIES = Parameter.integer(
                    "retries", "How often a lost connection or a deadlock is retried, where that is safe.", 0, 1000)
            .orElse(5);
    static final Parameter<Integer> STALL_SECONDS = Parameter.integer(
                    "stallSeconds",
                    "How long a reader or writer may be silent: 3600 by default, 0 for ever.",
                    0,
                    Integer.MAX_VALUE)
            .harmless();
    static final Parameter<Integer> CHECKPOINT_MILLIS = Parameter.integer(
                    "checkpointMillis", "The time between the checkpoints of a resumable task.", 0, Integer.MAX_VALUE)
            .orElse(1000)
            .harmless();

    /** Reads {@code job.setting}. */
    public static FaultSettings in(Config setting) {
        return new FaultSettings(
                setting.find(NAME).filter(name -> !name.isBlank()),
                guaranteeIn(setting),
                setting.find(GUARANTEE).isPresent(),
                setting.get(ALLOW_EMPTIED_TARGET),
                setting.get(RETRIES),
                setting.find(STALL_SECONDS).map(Duration::ofSeconds),
                Duration.ofMillis(setting.get(CHECKPOINT_MILLIS)));
    }

    public static Guarantee guaranteeIn(Config setting) {
        return Guarantee.valueOf(setting.find(GUARANTEE).orElse("none").toUpperCase(Locale.ROOT));
    }

    public FaultSettings giving(Guarantee chosen) {
        return new FaultSettings(name, chosen, true, allowsEmptiedTarget, retries, stallLimit, checkpointInterval);
    }

    /** Whether the job accepts that a repeat doubles rows. */
    public boolean isUnprotected() {
        return isStated && guarantee == Guarantee.NONE;
    }

    /** A guarantee as job files spell it. */
    public static String word(Guarantee guarantee) {
        return guarantee.name().toLowerCase(Locale.ROOT);
    }

    /** The limit on connecting, splitting and moving rows. Scripts and commits have only one that the job gives. */
    public Duration stallLimitOrDefault() {
        return stallLimit.orElse(DEFAULT_STALL_LIMIT);
    }

    /** The pause after so many failures in a row. */
    public static Duration pause(int failures) {
        return FIRST_PAUSE.multipliedBy(1L << Math.min(Math.max(0, failures - 1), MOST_DOUBLINGS));
    }

    /** What the user is told of a plugin that went past a limit. */
    public static String stalled(String plugin, String where, Duration limit) {
        return plugin + " made no progress " + where + " for " + limit.toSeconds() + " s; look for a lock or a network"
                + " fault on its side, or raise job.setting.stallSeconds";
    }
}
