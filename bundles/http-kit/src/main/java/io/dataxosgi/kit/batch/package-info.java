/** Writing to a server that takes many rows in one request. */
@NullMarked
package io.dataxosgi.kit.batch;

import org.jspecify.annotations.NullMarked;
