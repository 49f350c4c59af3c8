package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.file.RowCount;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * How the files of a source hold rows. One instance serves any number of files.
 *
 * @param <S> what it needs of the source
 */
public interface InputFormat<S extends Source> {
    /** The shape of the rows, or none if it is not known. Called after {@link #probe}. */
    List<Schema> schemas();

    /** Looks into a file, and fails if it is not as the job declares. */
    void probe(S source, SourceFile file) throws IOException;

    /** What the tasks are to know of the files that were probed. Its keys go into each split. */
    default State shared() {
        return State.EMPTY;
    }

    /**
     * Divides a file so that each row is in exactly one split, in the order of the file.
     *
     * @param whole the split for all of it; each part's state adds its own keys to that one's
     * @param share the bytes that would keep one channel as busy as the others
     */
    default List<Split> split(S source, SourceFile file, Split whole, long share) throws IOException {
        return List.of(whole);
    }

    /** Sends or rejects every row of a split. */
    void read(S source, SourceFile file, State split, RowSender out) throws IOException;

    Reader.Replay replay();

    /** Present if rows can be appended to a file, and the format marks them with a {@code Bookmark}. */
    default Optional<Growth> growth() {
        return Optional.empty();
    }

    /**
     * What an incremental job needs to read only the rows that a file has gained. */
    interface Growth {
        /** Whether the bytes after a file's last line feed are the start of a row. */
        boolean endsRowsAtLineFeeds(SourceFile file);

        /** Counts the records that a bookmark would, as far as the count wants them. */
        void count(Source source, SourceFile file, RowCount count) throws IOException;
    }
}
