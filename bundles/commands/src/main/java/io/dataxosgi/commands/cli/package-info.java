/** The front end for the command line. */
@NullMarked
package io.dataxosgi.commands.cli;

import org.jspecify.annotations.NullMarked;
