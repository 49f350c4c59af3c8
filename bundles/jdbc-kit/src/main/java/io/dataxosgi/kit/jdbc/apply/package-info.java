/** The target of a stream: its tables, its position, and the statements that change its rows. */
@NullMarked
package io.dataxosgi.kit.jdbc.apply;

import org.jspecify.annotations.NullMarked;
