/** SQL as text: names, queries, the statements of a script, and how a database spells them. */
@NullMarked
package io.dataxosgi.kit.jdbc.sql;

import org.jspecify.annotations.NullMarked;
