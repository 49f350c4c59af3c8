package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobService;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * Where a command was typed, and by whom.
 *
 * @param engine that of its host, which is asked for only once a command's words are in order
 * @param columns the width of the terminal that shows {@code err}; 0 if there is none
 * @param workingDirectory where relative paths start
 * @param administrator whether the user may start and stop jobs, and see what quotes rows
 * @param ownProcess whether this process is the user's, and so its environment, its standard streams and its terminal
 */
public record Console(
        Supplier<JobService> engine,
        PrintWriter out,
        PrintWriter err,
        int columns,
        Path workingDirectory,
        boolean administrator,
        boolean ownProcess) {}
