/** Turns the jars of the deploy folder into bundles, in both hosts. */
@NullMarked
package io.dataxosgi.deployer;

import org.jspecify.annotations.NullMarked;
