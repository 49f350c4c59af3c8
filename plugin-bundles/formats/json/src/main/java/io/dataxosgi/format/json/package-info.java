/** JSON Lines and JSON arrays. */
@NullMarked
package io.dataxosgi.format.json;

import org.jspecify.annotations.NullMarked;
