/** Gives a running script its job's conversions and time zone, which DataX keeps in JVM-wide settings. */
@NullMarked
package io.dataxosgi.plugin.groovy.rules;

import org.jspecify.annotations.NullMarked;
