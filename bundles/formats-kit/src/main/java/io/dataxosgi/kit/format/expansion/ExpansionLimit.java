package io.dataxosgi.kit.format.expansion;

import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.BulkInputStream;
import io.dataxosgi.spi.file.InputFile;
import java.io.IOException;
import java.io.InputStream;

/** Stops a small file that unpacks to a huge one. It belongs to one reading of one file. */
public final class ExpansionLimit {
    private static final long ALWAYS_ALLOWED = 100 << 20;

    private final InputFile file;
    private final int ratio;
    private long unpacked;

    public ExpansionLimit(InputFile file, Config config) {
        this.file = file;
        this.ratio = config.get(ColumnKeys.MAX_EXPANSION);
    }

    /** Fails if so many bytes more would pass the limit. A pipe has no size to go by. */
    public void check(long more) {
        if (unpacked + more > ALWAYS_ALLOWED && (unpacked + more) / ratio > file.size() && !file.isPipe()) {
            throw new JobException(file.label() + " expands to more than " + ratio + " times its " + file.size()
                    + " bytes; if you trust it, raise maxExpansion (in copy, with --reader maxExpansion=100000)");
        }
    }

    public void add(long bytes) {
        check(bytes);
        unpacked += bytes;
    }

    /** Counts what a stream gives. Closing the result leaves that open. */
    public InputStream on(InputStream in) {
        return new BulkInputStream() {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = in.read(target, offset, length);
                add(Math.max(0, count));
                return count;
            }
        };
    }
}
