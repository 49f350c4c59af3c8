package io.dataxosgi.engine.task;

import java.util.List;

/** One task group, as plain data. */
public record GroupPlan(int id, int channels, List<TaskPlan> tasks) {}
