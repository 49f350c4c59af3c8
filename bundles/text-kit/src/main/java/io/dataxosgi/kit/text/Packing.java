package io.dataxosgi.kit.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.ConnectionLostException;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** The compression and the encoding of a job's files, which every format of text shares. */
public final class Packing {
    public static final Parameter<Boolean> TRUST_SETTINGS = Parameter.flag(
                    "trustSettings",
                    "Whether to read a file that seems to have another encoding, delimiter, header or keys than the job says.")
            .changeable()
            .orElse(false);

    /** Ends the message about a file that can be read as the job says, but seems to be meant otherwise. */
    public static final String OR_TRUST = "; if the job is right as it is, set \"trustSettings\": true";

    public static final List<Parameter<?>> READER_PARAMETERS =
            List.of(Settings.ENCODING, Compression.DECOMPRESS, TRUST_SETTINGS);
    public static final List<Parameter<?>> WRITER_PARAMETERS = List.of(Settings.ENCODING, Compression.COMPRESS);

    private static final Pattern EVERY_OTHER_NUL = Pattern.compile("([^\0]\0){5}|(\0[^\0]){5}");

    private final Config config;
    private final Charset charset;
    private final boolean holdsZeros;
    private final boolean byExtension;

    /** Takes the text of one file, or of one entry of an archive. */
    public interface Content {
        /** Returns true if it read the text to its end and wants the next. */
        boolean read(String name, InputStream text) throws IOException;
    }

    /**
     * The parameters must have passed {@link #validate}.
     *
     * @param holdsZeros whether the text may rightly be full of zero bytes
     */
    public Packing(Config config, boolean holdsZeros) {
        this(config, holdsZeros, false);
    }

    /** Takes whether a file's extension gives its compression where the job gives none. */
    Packing(Config config, boolean holdsZeros, boolean byExtension) {
        this.byExtension = byExtension;
        this.config = config;
        this.charset = Settings.charset(config);
        this.holdsZeros = holdsZeros;
    }

    public static void validate(Config config, Validation validation) {
        Settings.checkCharset(config, validation);
        Compression.validateForReading(config, validation);
    }

    /** Whether a file's bytes are its text in UTF-8. */
    public boolean isPlain(String name) {
        return compressionOf(name) == Compression.NONE && charset.equals(UTF_8);
    }

    private Compression compressionOf(String name) {
        return byExtension && Settings.filled(config, Compression.COMPRESS).isEmpty()
                ? Compression.byExtension(name)
                : Compression.of(config);
    }

    /** Tells the engine how much of a file is read. A size of 0 is unknown. */
    public static InputStream reporting(InputStream in, long size, RowSender out) {
        return new ProgressStream(in, bytes -> out.progress(size == 0 ? 0 : Math.min(1, (double) bytes / size)));
    }

    /** Gives a file's text as UTF-8, and fails if its start shows it to be other than declared. The caller closes the stream. */
    public void unpack(String name, InputStream in, Content content) throws IOException {
        Compression compression = compressionOf(name);
        try {
            compression.unpack(
                    name, new ProgressStream(in, bytes -> {}), (entry, text) -> content.read(entry, utf8(entry, text)));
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

    private InputStream utf8(String name, InputStream text) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(text, Signature.LENGTH);
        byte[] head = bytes.readNBytes(Signature.LENGTH);
        bytes.unread(head);
        Signature.check(name, head, charset);
        // UTF-16 with no byte-order mark is valid in most other encodings, so no row would be dirty.
        if (!holdsZeros && EVERY_OTHER_NUL.matcher(new String(head, charset)).lookingAt()) {
            throw new JobException(name + ": every other byte of the file is zero; set \"encoding\": \""
                    + (head[0] == 0 ? "UTF-16BE" : "UTF-16LE") + "\"");
        }
        if (charset.equals(UTF_8)) {
            return bytes;
        }
        return new Utf8Transcoder(config.get(TRUST_SETTINGS) ? bytes : new Utf8Watch(name, bytes, charset), charset);
    }

    /** Starts a file, or a part of one. Closing the result closes the stream. */
    public static OutputStream pack(Config config, String name, OutputStream out) throws IOException {
        return Compression.of(config).pack(name, out);
    }

    /** Whether files that are packed one by one can be joined. */
    public static boolean hasParts(Config config) {
        return Compression.of(config) != Compression.ZIP;
    }

    /** For a format that is written in no other encoding. */
    public static void validateUtf8(Config config, String format, Validation validation) {
        Compression.validateForWriting(config, validation);
        if (Settings.checkCharset(config, validation)
                && !Settings.charset(config).equals(UTF_8)) {
            validation.error(config.place(Settings.ENCODING), format + " is written in UTF-8; remove encoding");
        }
    }
}
