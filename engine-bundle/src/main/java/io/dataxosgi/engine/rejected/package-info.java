/** The file of rejected rows, written so that each row is in it once. */
@NullMarked
package io.dataxosgi.engine.rejected;

import org.jspecify.annotations.NullMarked;
