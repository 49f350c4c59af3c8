/** The parts that make up the support for one kind of database. */
@NullMarked
package io.dataxosgi.kit.jdbc.dialect;

import org.jspecify.annotations.NullMarked;
