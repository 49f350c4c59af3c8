package io.dataxosgi.spi.file;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * How files hold rows. Job files choose it by its {@link DataxPlugin name}, and {@code copy} takes a file's extension for
 * that name, so register a component for each extension. Names are in lower case. It never learns where a file is kept.
 */
@ConsumerType
public interface FileFormat extends Plugin {
    /** Reads files for one job or task. The parameters have passed {@link #validateReader}. */
    Input input(Config config, Context context);

    /** Writes files for one job or task; empty if the format is only read. */
    default Optional<Output> output(Config config) {
        return Optional.empty();
    }

    /** The keys that join those of a reader. */
    default List<Parameter<?>> readerParameters() {
        return spec().parameters();
    }

    /** The keys that join those of a writer. */
    default List<Parameter<?>> writerParameters() {
        return spec().parameters();
    }

    default void validateReader(Config config, Validation validation) {
        validate(config, validation);
    }

    default void validateWriter(Config config, Validation validation) {
        validate(config, validation);
    }

    /** The values of its keys with which {@code copy} reads these files. */
    default Map<String, Object> copyFrom(Endpoint endpoint, List<InputFile> files, Context context) throws IOException {
        return Map.of();
    }

    /** The values of its keys with which {@code copy} writes. */
    default Map<String, Object> copyTo(Endpoint endpoint) {
        return Map.of();
    }

    /** Used by one thread, for any number of files. It opens one stream at a time. */
    @ConsumerType
    interface Input {
        /** Sends or rejects every row of a split. With a {@link Bookmark}, a resumed load goes on within the file. */
        void read(InputFile file, State split, RowSender out) throws IOException;

        /** Looks into one of the first files before anything is written, and fails if it is not as the job declares. */
        default void probe(InputFile file) throws IOException {}

        /** The shape of the rows, or none if it is not known. Called after {@link #probe}. */
        default List<Schema> schemas() {
            return List.of();
        }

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
        default List<Split> split(InputFile file, Split whole, long share) throws IOException {
            return List.of(whole);
        }

        /** Makes rows again of those that it rejected. By default each value is text. */
        default Reader.Replay replay() {
            return (names, values, out) -> values.forEach(out::add);
        }
    }

    /** An input whose files can gain rows at their ends, of which an incremental job then reads only the new ones. */
    @ConsumerType
    interface GrowingInput extends Input {
        /** Whether the bytes after a file's last line feed are the start of a row. */
        boolean endsRowsAtLineFeeds(InputFile file);

        /** Counts the rows that its {@link Bookmark} would, as far as the count wants them. */
        void count(InputFile file, RowCount count) throws IOException;
    }

    /** Used by one thread, for any number of files. */
    @ConsumerType
    interface Output {
        /** Starts a file, or goes on after a part of it. */
        RowWriter open(OutputFile file, WriteContext context) throws IOException;

        /** Fails, before anything is written, if the files cannot take the reader's columns. */
        default void check(JobContext context) {}

        /**
         * Settles the {@linkplain OutputFile#columns columns} of a table's files.
         *
         * @param source empty unless the source's columns are known, and each has a name
         */
        default List<Schema.Column> columns(List<Schema.Column> source) {
            return source;
        }

        /** Whether a file can be written in parts, and so be continued or joined with another. */
        default boolean hasParts() {
            return false;
        }

        /** Empty if {@code verify} cannot read the files back. */
        default Optional<Verifier> verifier() {
            return Optional.empty();
        }
    }

    /** One file of rows on its way out. */
    @ConsumerType
    interface RowWriter {
        /** Writes each row, or {@linkplain WriteContext#reject rejects} it if the format cannot hold it. */
        void write(RowBatch batch) throws IOException;

        /** Writes the rest of the file. */
        default void finish() throws IOException {}

        /** Writes out every row so far. Only for an output that {@linkplain Output#hasParts has parts}. */
        default void endPart() throws IOException {}

        /** Follows {@link #endPart}, once the file is sealed. */
        default void startPart() throws IOException {}
    }

    /** The files as {@code verify} compares them. For equal rows, both of its ways must send the same cells. */
    @ConsumerType
    interface Verifier {
        /** The columns of those cells, given the source's, which may be unknown. */
        List<Schema.Column> compared(List<Schema.Column> source);

        /** Sends the rows of a published file. */
        void read(InputFile file, Context context, RowSender out) throws IOException;

        /** Sends each row as it would be read from a file with these columns. */
        RowWriter convert(List<Schema.Column> columns, WriteContext context, RowSender out) throws IOException;
    }
}
