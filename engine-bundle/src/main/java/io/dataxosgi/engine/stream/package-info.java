/** Jobs that take a source's changes: a first copy, and then one session after another. */
@NullMarked
package io.dataxosgi.engine.stream;

import org.jspecify.annotations.NullMarked;
