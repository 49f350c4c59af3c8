/** Checking a job without running it. */
@NullMarked
package io.dataxosgi.engine.check;

import org.jspecify.annotations.NullMarked;
