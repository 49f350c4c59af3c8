/** The mode distribute, on Apache Ignite. */
@NullMarked
package io.dataxosgi.cluster;

import org.jspecify.annotations.NullMarked;
