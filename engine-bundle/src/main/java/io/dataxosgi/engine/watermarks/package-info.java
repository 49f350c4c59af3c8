/** Incremental jobs: moving their watermarks with each load, and editing them by hand. */
@NullMarked
package io.dataxosgi.engine.watermarks;

import org.jspecify.annotations.NullMarked;
