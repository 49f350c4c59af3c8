/** The engine's service, and its wiring into OSGi. */
@NullMarked
package io.dataxosgi.engine;

import org.jspecify.annotations.NullMarked;
