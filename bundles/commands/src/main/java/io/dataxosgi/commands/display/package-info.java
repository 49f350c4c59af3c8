/** What the user sees of a run. */
@NullMarked
package io.dataxosgi.commands.display;

import org.jspecify.annotations.NullMarked;
