package io.dataxosgi.spi.file;

/**
 * What a store has at a path.
 *
 * @param path by which the store finds it again; it is stored with a job's splits
 * @param name its name in the folder that was listed
 * @param version changes when a file does, as its time or its tag
 */
public record FileEntry(String path, String name, Type type, long size, String version) {
    /** What an entry is. */
    public enum Type {
        FILE,
        FOLDER,
        /** It gives its bytes only once. */
        PIPE,
        /** Only in a listing: {@link FileStore.Client#complete} tells, as for a link. */
        UNKNOWN
    }

    /** A file that is called as its path ends. */
    public static FileEntry file(String path, long size, String version) {
        return new FileEntry(path, path.substring(path.lastIndexOf('/') + 1), Type.FILE, size, version);
    }

    /** A folder that is called as its path ends. */
    public static FileEntry folder(String path) {
        return new FileEntry(path, path.substring(path.lastIndexOf('/') + 1), Type.FOLDER, 0, "");
    }

    public boolean isFolder() {
        return type == Type.FOLDER;
    }
}
