/** The limit on what a compressed file may unpack to, which all formats share. */
@NullMarked
package io.dataxosgi.kit.format.expansion;

import org.jspecify.annotations.NullMarked;
