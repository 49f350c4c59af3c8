/** The runs of all processes that share a state folder, past and present. */
@NullMarked
package io.dataxosgi.engine.history;

import org.jspecify.annotations.NullMarked;
