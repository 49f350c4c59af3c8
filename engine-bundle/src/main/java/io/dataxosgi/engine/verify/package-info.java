/** Comparing a source with a target, in bounded memory. */
@NullMarked
package io.dataxosgi.engine.verify;

import org.jspecify.annotations.NullMarked;
