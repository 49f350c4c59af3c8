package io.dataxosgi.engine.settings;

import io.dataxosgi.engine.channel.Throttle;
import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.spi.Guarantee;
import java.util.Optional;

/** What a job file says about how its tasks run. */
public record JobSettings(Speed speed, ErrorLimit errorLimit, FaultSettings faults, CoreSettings core, boolean dryRun) {
    public static JobSettings in(ObjectConfig root, boolean dryRun) {
        ObjectConfig setting = JobKeys.settingIn(root);
        return new JobSettings(
                Speed.in(setting), ErrorLimit.in(setting), FaultSettings.in(setting), CoreSettings.in(root), dryRun);
    }

    /** The most tasks that may run at once. */
    public int channels() {
        return speed.channelCount(core.channelSpeed(), Runtime.getRuntime().availableProcessors());
    }

    /** A new throttle for all channels together, if the job limits their rate. */
    public Optional<Throttle> newThrottle() {
        return speed.throttle(core.flowWindow());
    }

    public JobSettings under(Guarantee guarantee, ErrorLimit limit) {
        return new JobSettings(speed, limit, faults.giving(guarantee), core, dryRun);
    }

    public JobSettings onOneChannel() {
        return new JobSettings(new Speed(1, 0, 0), errorLimit, faults, core, dryRun);
    }
}
