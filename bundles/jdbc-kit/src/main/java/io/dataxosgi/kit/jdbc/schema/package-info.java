/** All objects of a database as plain data, and the parts of a dialect that read and create them. */
@NullMarked
package io.dataxosgi.kit.jdbc.schema;

import org.jspecify.annotations.NullMarked;
