/** The disks of the machine that runs the job. */
@NullMarked
package io.dataxosgi.store.local;

import org.jspecify.annotations.NullMarked;
