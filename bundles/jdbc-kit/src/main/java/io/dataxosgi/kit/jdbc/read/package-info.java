/** Cursors, which turn the rows of a query into cells. */
@NullMarked
package io.dataxosgi.kit.jdbc.read;

import org.jspecify.annotations.NullMarked;
