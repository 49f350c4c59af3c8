/** The format {@code avro}: Avro's container files. */
@NullMarked
package io.dataxosgi.format.avro;

import org.jspecify.annotations.NullMarked;
