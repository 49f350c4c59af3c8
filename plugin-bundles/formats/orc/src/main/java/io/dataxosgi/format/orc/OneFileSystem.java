package io.dataxosgi.format.orc;

import io.dataxosgi.spi.file.InputFile;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.VersionInfo;
import org.apache.orc.OrcConf;

/** One file of any store as a file system of Hadoop's, the only thing that ORC's library reads from. */
final class OneFileSystem extends FilterFileSystem {
    /** The library wants a path, also where it is given the stream. */
    static final Path PATH = new Path("/rows");

    static {
        // The library asks for Hadoop's version, which is read once, from a resource that is found through the thread.
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(OneFileSystem.class.getClassLoader());
        try {
            VersionInfo.getVersion();
        } finally {
            thread.setContextClassLoader(previous);
        }
    }

    private final InputFile file;

    OneFileSystem(InputFile file) {
        this.file = file;
    }

    /** The library's defaults, but that it looks for no keys of encrypted columns, which would take all of Hadoop. */
    static Configuration settings() {
        Configuration settings = new Configuration(false);
        OrcConf.KEY_PROVIDER.setString(settings, "none");
        return settings;
    }

    @Override
    public FSDataInputStream open(Path path) throws IOException {
        InputFile.Bytes in = file.open(0);
        return new FSDataInputStream(new FSInputStream() {
            @Override
            public void seek(long position) {
                in.seek(position);
            }

            @Override
            public long getPos() {
                return in.position();
            }

            @Override
            public boolean seekToNewSource(long position) {
                return false;
            }

            @Override
            public int read() throws IOException {
                return in.read();
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                return in.read(target, offset, length);
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        });
    }

    @Override
    public String toString() {
        return file.label();
    }
}
