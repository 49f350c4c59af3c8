/** Buffers of UTF-8, and fast searches in them. */
@NullMarked
package io.dataxosgi.kit.format.bytes;

import org.jspecify.annotations.NullMarked;
