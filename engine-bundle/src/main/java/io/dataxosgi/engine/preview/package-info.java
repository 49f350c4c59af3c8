/** Showing the first rows of a job. */
@NullMarked
package io.dataxosgi.engine.preview;

import org.jspecify.annotations.NullMarked;
