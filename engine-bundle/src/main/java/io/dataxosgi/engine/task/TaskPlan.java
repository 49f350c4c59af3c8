package io.dataxosgi.engine.task;

/**
 * One task, as plain data.
 *
 * @param readerState as {@link StateJson} encodes it, and so is the writer's
 * @param work its share of {@link Counter#WORK}
 */
public record TaskPlan(int id, String readerState, String writerState, long work) {}
