/** The keys of a job file that the engine itself reads. */
@NullMarked
package io.dataxosgi.engine.settings;

import org.jspecify.annotations.NullMarked;
