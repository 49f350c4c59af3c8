/** Packed rows, and the bounded queue that takes them from a reader to a writer. */
@NullMarked
package io.dataxosgi.engine.channel;

import org.jspecify.annotations.NullMarked;
