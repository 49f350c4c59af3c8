package io.dataxosgi.kit.bytes;

/**
 * A hash of 64 bits, for tables and for telling rows apart. Each step is reversible, so two inputs that differ in one
 * word never have the same hash. It does not resist an adversary.
 */
public final class WordHash {
    private WordHash() {}

    /** Goes on from a hash with a word. The constants are those of SplitMix64. */
    public static long add(long hash, long word) {
        long mixed = (hash ^ word) + 0x9e3779b97f4a7c15L;
        mixed = (mixed ^ mixed >>> 30) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94d049bb133111ebL;
        return mixed ^ mixed >>> 31;
    }

    /** Goes on with some bytes. If their number may vary, that must be added too. */
    public static long add(long hash, byte[] bytes, int from, int end) {
        long sum = hash;
        for (int at = from; at < end; at += Long.BYTES) {
            sum = add(sum, ByteWords.upTo(bytes, at, end));
        }
        return sum;
    }
}
