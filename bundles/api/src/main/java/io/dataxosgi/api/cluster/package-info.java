/** Running task groups on other machines. */
@Export
@Version("1.0.0")
@NullMarked
package io.dataxosgi.api.cluster;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
