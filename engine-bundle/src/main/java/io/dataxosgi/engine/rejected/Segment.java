package io.dataxosgi.engine.rejected;

import java.util.Map;

/**
 * The rows at the start of a {@link RejectedPart} that count. Later ones were rejected after the last checkpoint, and the next
 * attempt meets them again.
 *
 * @param reasons how many rows were rejected for each
 */
public record Segment(String part, long bytes, Map<String, Long> reasons) {}
