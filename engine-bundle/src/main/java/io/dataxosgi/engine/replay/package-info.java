/** Loading the rows that an earlier run rejected. */
@NullMarked
package io.dataxosgi.engine.replay;

import org.jspecify.annotations.NullMarked;
