/** The front end for the Karaf shell. Its components stay dormant where there is no Karaf. */
@NullMarked
package io.dataxosgi.commands.shell;

import org.jspecify.annotations.NullMarked;
