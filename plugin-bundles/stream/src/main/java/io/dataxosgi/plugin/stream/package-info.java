/** Generated rows and printed rows, for trying jobs out. */
@NullMarked
package io.dataxosgi.plugin.stream;

import org.jspecify.annotations.NullMarked;
