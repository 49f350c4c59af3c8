/**
 * Delimited text on streams, for every connector that reads or writes files. {@link io.dataxosgi.kit.text.TextInput}
 * and {@link io.dataxosgi.kit.text.TextFormat} are the ways in; the connector finds and opens the files.
 */
@NullMarked
package io.dataxosgi.kit.text;

import org.jspecify.annotations.NullMarked;
