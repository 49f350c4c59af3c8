/** The schedule phase: dealing tasks to groups, and supervising the groups. */
@NullMarked
package io.dataxosgi.engine.transfer;

import org.jspecify.annotations.NullMarked;
