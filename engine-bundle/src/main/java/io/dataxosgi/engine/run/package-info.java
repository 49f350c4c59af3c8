/** Running a job. Start at {@link io.dataxosgi.engine.run.JobContainer}. */
@NullMarked
package io.dataxosgi.engine.run;

import org.jspecify.annotations.NullMarked;
