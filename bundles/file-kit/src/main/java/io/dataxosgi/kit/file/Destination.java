package io.dataxosgi.kit.file;

import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.List;

/**
 * What a writer's parameters say about the names of its files.
 *
 * @param nameKey the parameter that messages about {@code fileName} name
 * @param naming a word of {@link AbstractFileWriter#NAMING}
 * @param partitionBy the columns that name the folders; empty if all files are in one
 * @param maxFileSize {@link Long#MAX_VALUE} if a file never rolls over
 */
public record Destination(
        Parameter<?> nameKey,
        String fileName,
        String naming,
        NameStyle style,
        List<String> partitionBy,
        long maxFileSize) {
    /** With one file for each task. */
    public Destination(Parameter<?> nameKey, String fileName, String naming, NameStyle style) {
        this(nameKey, fileName, naming, style, List.of(), Long.MAX_VALUE);
    }

    /** As the usual keys say. */
    public static Destination of(Config config, NameStyle style) {
        return new Destination(
                AbstractFileWriter.FILE_NAME,
                config.get(AbstractFileWriter.FILE_NAME),
                config.get(AbstractFileWriter.NAMING),
                style);
    }

    /** A copy for a writer that has the keys {@code partitionBy} and {@code maxFileSize}. */
    public Destination dividedAsIn(Config config) {
        return new Destination(
                nameKey,
                fileName,
                naming,
                style,
                config.get(PartitionKeys.PARTITION_BY),
                PartitionKeys.maxFileSize(config));
    }

    /** Whether a task may make several files. */
    boolean isDivided() {
        return !partitionBy.isEmpty() || maxFileSize < Long.MAX_VALUE;
    }

    boolean isSingle() {
        return naming.equals("single");
    }
}
