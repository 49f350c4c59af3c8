/** The job-wide parts of the reader and the writer, and the context that they get. */
@NullMarked
package io.dataxosgi.engine.connector;

import org.jspecify.annotations.NullMarked;
