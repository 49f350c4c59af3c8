/** The file of rejected rows: writing it, so that each row is in it once, and replaying it. */
@NullMarked
package io.dataxosgi.engine.rejected;

import org.jspecify.annotations.NullMarked;
