/** Finding services, and holding them for the length of a job. */
@NullMarked
package io.dataxosgi.engine.registry;

import org.jspecify.annotations.NullMarked;
