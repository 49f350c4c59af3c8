/** The {@code dx_groovy} transformer. */
@NullMarked
package io.dataxosgi.plugin.groovy;

import org.jspecify.annotations.NullMarked;
