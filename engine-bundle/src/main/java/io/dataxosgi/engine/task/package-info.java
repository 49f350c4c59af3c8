/** Running tasks: a reader and a writer joined by a channel, in groups. */
@NullMarked
package io.dataxosgi.engine.task;

import org.jspecify.annotations.NullMarked;
