package io.dataxosgi.kit.file;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;

/**
 * What a writer's parameters say about the names of its files.
 *
 * @param nameKey the parameter that messages about {@code fileName} name
 * @param naming a word of {@link AbstractFileWriter#NAMING}
 */
public record Destination(Parameter<?> nameKey, String fileName, String naming, NameStyle style) {
    /** As the usual keys say. */
    public static Destination of(Config config, NameStyle style) {
        return new Destination(
                AbstractFileWriter.FILE_NAME,
                config.get(AbstractFileWriter.FILE_NAME),
                config.get(AbstractFileWriter.NAMING),
                style);
    }

    boolean isSingle() {
        return naming.equals("single");
    }
}
