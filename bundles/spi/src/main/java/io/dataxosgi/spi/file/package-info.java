/**
 * Stores, which keep files, and formats, which make rows of them. Each is a plugin that a reader or writer of files
 * {@linkplain io.dataxosgi.spi.Plugin#uses uses}, so any format works on any store.
 *
 * <p>They are called with the context class loader of that reader or writer. One whose libraries look there for their
 * own classes sets its own around those calls.
 */
@Export
@Version("1.1.0")
@NullMarked
package io.dataxosgi.spi.file;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
