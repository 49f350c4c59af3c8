/** Reading a job file: its JSON dialect, its variables, and its values by declared parameter. */
@NullMarked
package io.dataxosgi.engine.jobfile;

import org.jspecify.annotations.NullMarked;
