/** What the tests of connectors and hosts share. */
@NullMarked
package io.dataxosgi.testkit;

import org.jspecify.annotations.NullMarked;
