/** One job, from its file to its report. */
@NullMarked
package io.dataxosgi.engine.job;

import org.jspecify.annotations.NullMarked;
