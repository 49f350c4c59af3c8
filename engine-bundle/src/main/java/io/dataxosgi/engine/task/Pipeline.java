package io.dataxosgi.engine.task;

import io.dataxosgi.engine.channel.ChannelLimits;
import io.dataxosgi.engine.channel.Throttle;
import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.engine.plugin.Environment;
import io.dataxosgi.engine.plugin.Load;
import io.dataxosgi.engine.rejected.RejectedRows;
import io.dataxosgi.engine.settings.CoreSettings;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.Writer;
import java.util.List;
import java.util.Optional;

/**
 * What all the tasks of a job share.
 *
 * @param jobThrottle the limit on all channels together
 * @param mostDirtyRows a task that exceeds it reports at once
 */
public record Pipeline(
        Environment environment,
        Load load,
        Bound<Reader> reader,
        List<Bound<Transformer>> transformers,
        Bound<Writer> writer,
        CoreSettings core,
        ChannelLimits channelLimits,
        Optional<Throttle> jobThrottle,
        Writer.Delivery delivery,
        Checkpoints checkpoints,
        RejectedRows rejected,
        long mostDirtyRows,
        DirtyRows dirtyRows,
        Headroom headroom) {
    boolean isGuaranteed() {
        return environment.guarantee() != Guarantee.NONE;
    }

    /** Whether another attempt cannot double the rows that one has written. */
    boolean isRepeatable() {
        return isGuaranteed() || delivery != Writer.Delivery.DIRECT;
    }
}
