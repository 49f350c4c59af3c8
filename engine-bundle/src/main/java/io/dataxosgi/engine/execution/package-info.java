/** One run on its own thread, whatever it is for: its handle, its phases, its status and its report. */
@NullMarked
package io.dataxosgi.engine.execution;

import org.jspecify.annotations.NullMarked;
