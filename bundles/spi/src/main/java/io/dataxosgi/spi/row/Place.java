package io.dataxosgi.spi.row;

/**
 * Where a row came from.
 *
 * @param source the file or table; empty if the reader named none
 * @param position a line number, or else the negated count of the task's rows up to this one
 */
public record Place(String source, long position) {

    /** The place as a message gives it. */
    public String describe(int taskId) {
        if (position >= 0) {
            return source.isEmpty() ? "line " + position : source + ", line " + position;
        }
        return (source.isEmpty() ? "" : source + ", ") + "row " + -position + " of task " + taskId;
    }
}
