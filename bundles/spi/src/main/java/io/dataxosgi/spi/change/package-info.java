/**
 * Streams: jobs that take a source's changes, and may never end. The target commits each position together with the rows
 * before it, so each change lands once.
 */
@Export
@Version("1.1.0")
@NullMarked
package io.dataxosgi.spi.change;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
