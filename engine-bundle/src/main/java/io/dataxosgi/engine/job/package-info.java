/** Opening a job: from its file to plugins that are leased and parameters that are checked. */
@NullMarked
package io.dataxosgi.engine.job;

import org.jspecify.annotations.NullMarked;
