package io.dataxosgi.engine.task;

/**
 * One task, as plain data.
 *
 * @param readerState as {@code StateJson} encodes it, and so is the writer's
 * @param table the one that the writer's split names
 * @param work its share of {@link Counter#WORK}
 */
public record TaskPlan(int id, String readerState, String writerState, String table, long work) {}
