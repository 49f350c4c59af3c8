/** Times the distribution against a database's own bulk tool. */
@NullMarked
package io.dataxosgi.benchmark;

import org.jspecify.annotations.NullMarked;
