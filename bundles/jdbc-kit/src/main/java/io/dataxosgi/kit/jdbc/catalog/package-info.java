/** Tables, columns and keys: as records, as a server tells them, and as DDL. */
@NullMarked
package io.dataxosgi.kit.jdbc.catalog;

import org.jspecify.annotations.NullMarked;
