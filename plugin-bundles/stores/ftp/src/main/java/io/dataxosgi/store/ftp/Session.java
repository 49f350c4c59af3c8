package io.dataxosgi.store.ftp;

import io.dataxosgi.spi.file.FileEntry;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** One login to a server. Paths are absolute. A fault's message starts with the file's label. */
interface Session extends Closeable {

    /** What is at a path, with links followed. */
    Optional<FileEntry> stat(String path) throws IOException;

    /** With hidden names, and without the folder itself and its parent. */
    List<FileEntry> list(String folder) throws IOException;

    /** The path that a link stands for. */
    String resolve(String link) throws IOException;

    /** No other call may follow until {@link #end}. */
    InputStream read(String path, long offset) throws IOException;

    /** No other call may follow until {@link #end}. */
    OutputStream write(String path) throws IOException;

    /** Ends a transfer. It fails unless the server has sent or taken every byte. */
    default void end(Closeable stream) throws IOException {
        stream.close();
    }

    void makeFolder(String path) throws IOException;

    /** Returns false if the server refuses, as some do when the new name is taken. */
    boolean rename(String from, String to) throws IOException;

    void delete(String path) throws IOException;

    /** Returns false if the server refuses, as for one that is not empty. */
    boolean deleteFolder(String path) throws IOException;

    /** A name in a listing, whose sizes and times are not exact enough. */
    static FileEntry listed(String folder, String name, boolean isFolder, boolean isLink) {
        FileEntry.Type type = isLink ? FileEntry.Type.UNKNOWN : isFolder ? FileEntry.Type.FOLDER : FileEntry.Type.FILE;
        return new FileEntry(folder + (folder.endsWith("/") ? "" : "/") + name, name, type, 0, "");
    }
}
