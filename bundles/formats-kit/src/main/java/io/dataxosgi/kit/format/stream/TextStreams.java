package io.dataxosgi.kit.format.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.file.keys.TextWriterKeys;
import io.dataxosgi.kit.format.expansion.ExpansionLimit;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.BulkInputStream;
import io.dataxosgi.spi.file.ConnectionLostException;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * The compression and the encoding of a job's files, which every format of text shares. Both must have been validated.
 *
 * @param holdsZeros whether the text may rightly be full of zero bytes
 * @param byExtension whether a file's extension gives its compression where the job gives none
 */
public record TextStreams(Config config, boolean holdsZeros, boolean byExtension) {
    /** Ends the message about a file that can be read as the job says, but seems to be meant otherwise. */
    public static final String OR_TRUST = "; if the job is right as it is, set \"trustSettings\": true";

    private static final Pattern EVERY_OTHER_NUL = Pattern.compile("([^\0]\0){5}|(\0[^\0]){5}");

    /** Takes the text of one file, or of one entry of an archive. */
    public interface Content {
        /** Returns true if it read the text to its end and wants the next. */
        boolean read(String name, InputStream text) throws IOException;
    }

    /** Whether a file's bytes are its text in UTF-8. */
    public boolean isPlain(String name) {
        return compressionOf(name) == Compression.NONE
                && Settings.charset(config).equals(UTF_8);
    }

    private Compression compressionOf(String name) {
        return byExtension && Settings.filled(config, TextWriterKeys.COMPRESS).isEmpty()
                ? Compression.byExtension(name)
                : Compression.of(config);
    }

    /** Tells the engine how much of a file is read. A size of 0 is unknown. The stream does not close the file. */
    public static InputStream reporting(InputStream in, long size, RowSender out) {
        return new BulkInputStream() {
            private long total;

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = in.read(target, offset, length);
                total += Math.max(count, 0);
                out.progress(size == 0 ? 0 : Math.min(1, (double) total / size));
                return count;
            }
        };
    }

    /** Gives a file's text as UTF-8, and fails if its start shows it to be other than declared. The caller closes the stream. */
    private void unpack(InputFile file, InputStream in, Content content) throws IOException {
        String name = file.label();
        Compression compression = compressionOf(name);
        ExpansionLimit limit = new ExpansionLimit(file, config);
        try {
            compression.unpack(
                    name,
                    in,
                    (entry, text) ->
                            content.read(entry, utf8(entry, compression == Compression.NONE ? text : limit.on(text))));

        } catch (IOException e) {
            if (ConnectionLostException.behind(e).isPresent()) {
                throw e;
            }
            String cause = Objects.requireNonNullElse(e.getMessage(), "it ends too early");
            throw new JobException(
                    compression == Compression.NONE
                            ? name + ": cannot read the file: " + cause
                            : name + ": cannot read the file as " + compression.word() + " (" + cause
                                    + "); it is damaged, or compress does not describe it",
                    e);
        }
    }

    /** Cuts a file into about as many ranges as it is asked for. */
    public interface Cutter {
        List<RecordRange> cut(InputStream utf8, long count) throws IOException;
    }

    /** Divides a large file of plain text, as {@link FileFormat.Input#split} describes. */
    public List<Split> split(InputFile file, Split whole, long share, Cutter cutter) throws IOException {
        long splitSize = config.get(TextReaderKeys.SPLIT_SIZE);
        long count = splitSize == 0 || !isPlain(file.label())
                ? 1
                : Math.min(Math.round((double) file.size() / share), file.size() / splitSize);
        if (count < 2) {
            return List.of(whole);
        }
        try (InputStream in = file.open(0)) {
            return cutter.cut(in, count).stream()
                    .map(range -> range.within(whole, file.size()))
                    .toList();
        }
    }

    /** Gives the text from the start of a range on, and reports the progress through that range. */
    public void read(InputFile file, RecordRange range, RowSender out, Content content) throws IOException {
        try (InputStream in = file.open(range.start())) {
            InputStream counted = reporting(in, range.length(file.size()), out);
            if (range.start() == 0) {
                unpack(file, counted, content);
            } else {
                content.read(file.label(), counted);
            }
        }
    }

    /** Gives a whole file's text as UTF-8. */
    public void unpack(InputFile file, Content content) throws IOException {
        try (InputStream in = file.open(0)) {
            unpack(file, in, content);
        }
    }

    private InputStream utf8(String name, InputStream text) throws IOException {
        Charset charset = Settings.charset(config);
        PushbackInputStream bytes = new PushbackInputStream(text, FileSignature.LENGTH);
        byte[] head = bytes.readNBytes(FileSignature.LENGTH);
        bytes.unread(head);
        FileSignature.check(name, head, charset);
        // UTF-16 with no byte-order mark is valid in most other encodings, so no row would be dirty.
        if (!holdsZeros && EVERY_OTHER_NUL.matcher(new String(head, charset)).lookingAt()) {
            throw new JobException(name + ": every other byte of the file is zero; set \"encoding\": \""
                    + (head[0] == 0 ? "UTF-16BE" : "UTF-16LE") + "\" (in copy, --encoding)");
        }
        if (charset.equals(UTF_8)) {
            return bytes;
        }
        return new Utf8Transcoder(
                config.get(TextReaderKeys.TRUST_SETTINGS) ? bytes : new Utf8Detector(name, bytes, charset), charset);
    }
}
