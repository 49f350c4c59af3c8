/** The source of a mirror: which tables it follows, what has become of them, and when their rows must be copied. */
@NullMarked
package io.dataxosgi.kit.jdbc.mirror;

import org.jspecify.annotations.NullMarked;
