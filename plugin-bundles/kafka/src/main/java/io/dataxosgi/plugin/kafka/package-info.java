/** Kafka, through Apache's own client. */
@NullMarked
package io.dataxosgi.plugin.kafka;

import org.jspecify.annotations.NullMarked;
