/** Buffers of bytes and UTF-8, and fast searches in them. */
@NullMarked
package io.dataxosgi.kit.bytes;

import org.jspecify.annotations.NullMarked;
