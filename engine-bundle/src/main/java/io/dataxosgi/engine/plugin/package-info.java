/** Calling into plugins: their class loader, their context, their failures and their cancellation. */
@NullMarked
package io.dataxosgi.engine.plugin;

import org.jspecify.annotations.NullMarked;
