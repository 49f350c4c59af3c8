/** Cuts a table into ranges of a key, and spells keys as constants. */
@NullMarked
package io.dataxosgi.kit.jdbc.split;

import org.jspecify.annotations.NullMarked;
