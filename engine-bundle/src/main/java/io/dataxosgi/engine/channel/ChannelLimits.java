package io.dataxosgi.engine.channel;

/**
 * How much one channel holds.
 *
 * @param batchRows a batch is handed over at this many rows
 * @param batchBytes or at this much memory
 * @param batches the most batches in the queue
 * @param byteCapacity the most memory in the queue, and the size of the largest row
 */
public record ChannelLimits(int batchRows, long batchBytes, int batches, long byteCapacity) {
    /** One batch always fits. Below the capacity, this keeps huge rows from filling every slot. */
    long queueBytes() {
        return Math.min(byteCapacity, 2 * batchBytes * batches);
    }
}
