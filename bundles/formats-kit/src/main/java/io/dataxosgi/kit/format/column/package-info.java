/** A reader's {@code column}: which values to take, and how to make cells of their texts. */
@NullMarked
package io.dataxosgi.kit.format.column;

import org.jspecify.annotations.NullMarked;
