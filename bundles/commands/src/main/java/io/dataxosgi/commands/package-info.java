/** The commands, each written once for the command line and the Karaf shell. */
@NullMarked
package io.dataxosgi.commands;

import org.jspecify.annotations.NullMarked;
