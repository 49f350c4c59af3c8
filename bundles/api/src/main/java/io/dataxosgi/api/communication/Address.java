package io.dataxosgi.api.communication;

/**
 * Names a job, one of its task groups, or one of their tasks.
 *
 * @param group -1 for a job
 * @param task -1 for a job or a task group
 */
public record Address(String run, int group, int task) {
    public static Address ofJob(String run) {
        return new Address(run, -1, -1);
    }

    /** A task group of this job. */
    public Address group(int id) {
        return new Address(run, id, -1);
    }

    /** A task of this group. */
    public Address task(int id) {
        return new Address(run, group, id);
    }
}
