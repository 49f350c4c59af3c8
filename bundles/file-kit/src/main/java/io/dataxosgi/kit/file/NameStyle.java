package io.dataxosgi.kit.file;

import io.dataxosgi.spi.config.Parameter;
import java.util.regex.Pattern;

/**
 * How a writer ends the names of its files, which in DataX differs from plugin to plugin.
 *
 * @param suffix such as {@code .gz}; may be empty
 * @param compact whether an id is 32 digits with no underscores
 * @param tail matches what may follow the id in a file that {@code truncate} replaces
 */
public record NameStyle(String suffix, boolean compact, String tail) {
    public static final Parameter<String> SUFFIX = Parameter.text(
                    "suffix", "The end of each file's name, such as .csv.")
            .orElse("");

    /** A name ends with its id. */
    public static final NameStyle BARE = new NameStyle("", false, "");

    /** Files of another extension are this writer's too, or a change of compression would double a table's rows. */
    public static NameStyle ending(String suffix, boolean compact) {
        return new NameStyle(suffix, compact, "(?:_\\d+)?(?:\\..*|" + Pattern.quote(suffix) + ")?");
    }

    /** The published form of a name from {@link OutputNames#next}. */
    String publish(String unique) {
        int id = unique.lastIndexOf("__") + 2;
        return (compact ? unique.substring(0, id) + unique.substring(id).replace("_", "") : unique) + suffix;
    }

    String complete(String name) {
        return name.endsWith(suffix) ? name : name + suffix;
    }

    boolean owns(String fileName, String name) {
        return name.startsWith(fileName)
                && name.substring(fileName.length())
                        .matches((compact ? "__\\p{XDigit}{32}" : OutputNames.UNIQUE) + tail);
    }
}
