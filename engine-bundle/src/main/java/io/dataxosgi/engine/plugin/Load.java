package io.dataxosgi.engine.plugin;

import io.dataxosgi.engine.settings.Safety;

/**
 * What names a load to its plugins, and how it meets faults.
 *
 * @param signingKey see {@code Token}
 */
public record Load(String jobId, String id, String signingKey, Safety safety) {}
