/** Generates the reference pages and the JSON Schema from the declared parameters. */
@NullMarked
package io.dataxosgi.reference;

import org.jspecify.annotations.NullMarked;
