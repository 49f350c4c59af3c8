/** Reads a writer's tables back, to compare them with their source. */
@NullMarked
package io.dataxosgi.kit.jdbc.verify;

import org.jspecify.annotations.NullMarked;
