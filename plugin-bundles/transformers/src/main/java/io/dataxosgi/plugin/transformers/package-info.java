/** DataX's built-in transformers, each of which works on one column. */
@NullMarked
package io.dataxosgi.plugin.transformers;

import org.jspecify.annotations.NullMarked;
