/** Writing the job file for a copy from one address to another. */
@NullMarked
package io.dataxosgi.engine.copy;

import org.jspecify.annotations.NullMarked;
