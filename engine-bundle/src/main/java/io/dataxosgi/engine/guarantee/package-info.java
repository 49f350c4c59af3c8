/** What keeps a repeated job from doubling rows: recovering an earlier load, and protecting a new one. */
@NullMarked
package io.dataxosgi.engine.guarantee;

import org.jspecify.annotations.NullMarked;
