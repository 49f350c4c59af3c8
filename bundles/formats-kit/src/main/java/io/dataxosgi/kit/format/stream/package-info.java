/** Between a file's bytes and its lines in UTF-8: compression and encoding, in both directions. */
@NullMarked
package io.dataxosgi.kit.format.stream;

import org.jspecify.annotations.NullMarked;
