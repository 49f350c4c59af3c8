/** The plugins that a host has. */
@Export
@Version("1.0.0")
@NullMarked
package io.dataxosgi.api.plugin;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
