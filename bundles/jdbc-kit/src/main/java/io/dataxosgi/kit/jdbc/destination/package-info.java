/** The writer's tables before and after the rows move: choosing, creating and checking them, and their scripts. */
@NullMarked
package io.dataxosgi.kit.jdbc.destination;

import org.jspecify.annotations.NullMarked;
