/** The files that a load leaves for the run that continues it. */
@NullMarked
package io.dataxosgi.engine.journal;

import org.jspecify.annotations.NullMarked;
