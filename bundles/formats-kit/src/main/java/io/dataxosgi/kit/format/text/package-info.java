/**
 * Delimited text. {@link io.dataxosgi.kit.format.text.TextInput} and {@link io.dataxosgi.kit.format.text.TextOutput} are
 * the ways in.
 */
@NullMarked
package io.dataxosgi.kit.format.text;

import org.jspecify.annotations.NullMarked;
