/** One mapping for each type of a database: how it is read, written and created, and what it keeps. */
@NullMarked
package io.dataxosgi.kit.jdbc.types;

import org.jspecify.annotations.NullMarked;
