package io.dataxosgi.commands;

import java.io.PrintWriter;
import java.nio.file.Path;

/**
 * Where a command was typed, and by whom.
 *
 * @param columns the width of the terminal that shows {@code err}; 0 if there is none
 * @param workingDirectory where relative paths start
 * @param administrator whether the user may start and stop jobs, and see what quotes rows
 */
public record Console(PrintWriter out, PrintWriter err, int columns, Path workingDirectory, boolean administrator) {}
