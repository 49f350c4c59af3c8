/** The parameters of a reader and a writer, and the databases that they name. */
@NullMarked
package io.dataxosgi.kit.jdbc.config;

import org.jspecify.annotations.NullMarked;
