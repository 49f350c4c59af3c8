package io.dataxosgi.spi.change;

import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import org.osgi.annotation.versioning.ConsumerType;

/** A writer that can also take a stream, with each change once. A stream into any other is refused. */
@ConsumerType
public interface ChangeWriter extends Writer {
    /** False where it shares its class with writers that can. */
    default boolean takesChanges() {
        return true;
    }

    /** It changes nothing. */
    ChangeSink sink(Config config, ChangeContext context) throws Exception;
}
