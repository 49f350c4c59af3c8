/** The transformer {@code select}, which makes each row's columns by SQL expressions. */
@NullMarked
package io.dataxosgi.plugin.select;

import org.jspecify.annotations.NullMarked;
