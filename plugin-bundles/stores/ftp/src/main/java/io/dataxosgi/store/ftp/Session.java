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

    /** No other call may follow until {@link #endRead}. */
    InputStream read(String path, long offset) throws IOException;

    /** Fails unless the server has sent the whole file. */
    void endRead(InputStream stream) throws IOException;

    /** No other call may follow until {@link #endWrite}. */
    OutputStream write(String path) throws IOException;

    /** Fails unless the server has taken every byte. */
    void endWrite(OutputStream stream) throws IOException;

    void makeFolder(String path) throws IOException;

    /** Returns false if the server refuses, as some do when the new name is taken. */
    boolean rename(String from, String to) throws IOException;

    void delete(String path) throws IOException;

    /** A name in a listing, whose sizes and times are not exact enough. */
    static FileEntry listed(String folder, String name, boolean isFolder, boolean isLink) {
        FileEntry.Type type = isLink ? FileEntry.Type.UNKNOWN : isFolder ? FileEntry.Type.FOLDER : FileEntry.Type.FILE;
        return new FileEntry(folder + (folder.endsWith("/") ? "" : "/") + name, name, type, 0, "");
    }
}
