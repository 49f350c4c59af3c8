/** Gets rows into one table: bulk loads, inserts and upserts, and finding the row that was refused. */
@NullMarked
package io.dataxosgi.kit.jdbc.write;

import org.jspecify.annotations.NullMarked;
