package io.dataxosgi.spi.change;

import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.config.Config;
import org.osgi.annotation.versioning.ConsumerType;

/** A reader that can also send a stream. */
@ConsumerType
public interface ChangeReader extends Reader {
    /** What a job asks of such a reader. */
    enum Mode {
        /** A load, as of any reader. */
        LOAD,
        /** All that has changed since the last run, up to the start of this one. */
        CATCH_UP,
        FOLLOW
    }

    /** Only for a valid job. It connects to nothing. */
    Mode mode(Config config);

    /** Unless it is a dry run, it fails if another run has the stream. */
    ChangeSource source(Config config, ChangeContext context) throws Exception;
}
