package io.dataxosgi.engine.plugin;

import io.dataxosgi.spi.JdbcDriver;
import io.dataxosgi.spi.Plugin;
import java.util.List;

/** What a job leases for its plugins as they ask. Safe for use from any thread. */
public interface JobServices {
    List<JdbcDriver> jdbcDrivers();

    /** The plugin that the job names at the given place. */
    <T extends Plugin> T plugin(Class<T> type, String name, String place);
}
