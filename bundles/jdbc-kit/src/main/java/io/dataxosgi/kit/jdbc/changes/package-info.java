/** What a dialect must say for a mirror to read its log of changes, and to apply such changes. */
@NullMarked
package io.dataxosgi.kit.jdbc.changes;

import org.jspecify.annotations.NullMarked;
