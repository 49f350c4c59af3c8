/** What a run says, and to whom. */
@NullMarked
package io.dataxosgi.engine.log;

import org.jspecify.annotations.NullMarked;
