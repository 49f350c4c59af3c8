package io.dataxosgi.engine.rejected;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.store.PrivateFiles;
import io.dataxosgi.spi.JobException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A part in the state folder. The file is made for the first row, and a row that is written outlives the process. */
final class PartFile implements RejectedPart.Sink {
    private final Path file;
    private @Nullable FileOutputStream out;
    private boolean nameIsDurable;

    PartFile(Path file) {
        this.file = file;
    }

    @Override
    public boolean write(byte[] lines) {
        try {
            if (out == null) {
                out = PrivateFiles.create(file);
            }
            out.write(lines);
            return true;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void sync() {
        try {
            requireNonNull(out).getFD().sync();
            if (!nameIsDurable) {
                PrivateFiles.syncFolder(requireNonNull(file.getParent()));
                nameIsDurable = true;
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            if (out != null) {
                out.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private JobException failure(IOException cause) {
        return PrivateFiles.failure("the rejected rows", file, cause);
    }
}
