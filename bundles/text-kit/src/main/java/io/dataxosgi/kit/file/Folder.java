package io.dataxosgi.kit.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.OptionalLong;

/** The folder of a writer's files, for one job or task. It connects when it must, and frees its own calls on a cancellation. */
public interface Folder extends Closeable {
    /** The folder in messages. */
    String label();

    default String label(String name) {
        return label() + (label().endsWith("/") ? "" : "/") + name;
    }

    /** Fails if the folder plainly cannot be written to. It changes nothing. */
    void check() throws IOException;

    /** Creates the folder if it is missing. */
    void create() throws IOException;

    /** The names in the folder; none if it is missing. */
    List<String> list() throws IOException;

    /** Empty if there is no such file. */
    OptionalLong size(String name) throws IOException;

    InputStream open(String name) throws IOException;

    /** Starts a file that does not exist. */
    Draft draft(String name) throws IOException;

    /** Whether a draft can be sealed before its end, and {@linkplain #reopen taken up} from there. */
    default boolean reopens() {
        return false;
    }

    /** Cuts a file to the length at which it was sealed, and goes on with it. */
    default Draft reopen(String name, long length) throws IOException {
        throw new UnsupportedOperationException("files in " + label() + " are written whole");
    }

    /** Replaces any file of the new name. Nobody sees a part of the file under that name. */
    void rename(String from, String to) throws IOException;

    /** Removes a file if it exists, and never a folder. */
    void delete(String name) throws IOException;

    /** Makes the renamings and removals so far durable. */
    default void force() {}

    /** Drops the connection. A later call makes another. */
    @Override
    default void close() throws IOException {}
}
