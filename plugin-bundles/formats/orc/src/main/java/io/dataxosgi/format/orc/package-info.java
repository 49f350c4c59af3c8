/** Apache ORC. */
@NullMarked
package io.dataxosgi.format.orc;

import org.jspecify.annotations.NullMarked;
