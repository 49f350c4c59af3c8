/** Writes the plugins' Karaf features and the distribution's archives. */
@NullMarked
package io.dataxosgi.packaging;

import org.jspecify.annotations.NullMarked;
