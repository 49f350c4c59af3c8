package io.dataxosgi.kit.file;

import io.dataxosgi.spi.config.Parameter;

/**
 * What a writer's parameters say about the place and the names of its files.
 *
 * @param folderKey the parameter that messages about the folder name
 * @param nameKey the same, for {@code fileName}
 */
public record Destination(Parameter<?> folderKey, Parameter<?> nameKey, String fileName, NameStyle style) {}
