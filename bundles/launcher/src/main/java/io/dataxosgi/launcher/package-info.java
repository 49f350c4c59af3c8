/** What runs outside OSGi: the Felix host, and the steps before Karaf starts. */
@NullMarked
package io.dataxosgi.launcher;

import org.jspecify.annotations.NullMarked;
