package io.dataxosgi.spi;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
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

    /** An option of the command that is for this side: {@code table}, {@code query}, or one about files, such as {@code delimiter}. The copy is refused if nobody asks for one that decides which rows go where, such as {@code where}. */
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

    /** An option that lists names, with commas between them; empty if it is not given. */
    default List<String> names(String option) {
        return option(option).stream()
                .flatMap(names -> Stream.of(names.split(",")))
                .map(String::strip)
                .toList();
    }

    /** The address without the user and the password that a URL may have before its host. */
    String location();

    /** That user. */
    Optional<String> user();

    /**
     * That password, or else one from a file, a prompt or the environment. A printed job only refers to one of those.
     *
     * @param variables those by which the server's own tools take it, such as {@code PGPASSWORD}
     */
    Optional<String> password(String... variables);

    /** A variable of the user's environment, which a printed job only refers to. A server has none. */
    Optional<String> variable(String name);

    /** For a reader, whether the target is files, which show no row unless all were read. */
    boolean goesToFiles();

    /** Tells the user what was inferred, in one line. */
    void note(String line);
}
