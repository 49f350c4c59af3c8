package io.dataxosgi.spi;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** One side of the {@code copy} command. */
@ProviderType
public interface Endpoint {
    /** What to do if the target has rows already. */
    enum Existing {
        REFUSE,
        APPEND,
        REPLACE
    }

    /** A path or a URL, which the plugin {@linkplain PluginSpec#serving serves}. */
    String address();

    /** An option of the command that is for this side: {@code table}, {@code query}, or one about files, such as {@code delimiter}. */
    Optional<String> option(String name);

    /** For a writer, what the source is called; empty for a query. */
    String sourceName();

    Existing existing();

    /** For a reader, what {@link Writer#columnsAt} says of the target. */
    default List<Schema.Column> targetColumns() {
        return List.of();
    }

    /** Keeps the copy to one channel, as a target needs that cannot be joined from parts. */
    void useOneChannel();

    /** Reads maps and lists as parameters, so that a plugin can look at its source before it settles on them. */
    Config config(Map<String, Object> parameters);
}
