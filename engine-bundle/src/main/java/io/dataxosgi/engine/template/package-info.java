/** Writing a job file to fill in. */
@NullMarked
package io.dataxosgi.engine.template;

import org.jspecify.annotations.NullMarked;
