/** Single values, and the conversions between their kinds. */
@NullMarked
package io.dataxosgi.engine.value;

import org.jspecify.annotations.NullMarked;
