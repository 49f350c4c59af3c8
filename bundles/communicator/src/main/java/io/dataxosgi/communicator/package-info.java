/** The communicator for jobs that run in one process. */
@NullMarked
package io.dataxosgi.communicator;

import org.jspecify.annotations.NullMarked;
