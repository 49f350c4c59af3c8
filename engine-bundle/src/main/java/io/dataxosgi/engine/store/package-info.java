/** Files in the state folder: private, versioned, and replaced in one step. */
@NullMarked
package io.dataxosgi.engine.store;

import org.jspecify.annotations.NullMarked;
