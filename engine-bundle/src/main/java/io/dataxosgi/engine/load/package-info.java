/** What the state folder knows of a job: its identity, its unfinished loads, and the load of this run. */
@NullMarked
package io.dataxosgi.engine.load;

import org.jspecify.annotations.NullMarked;
