package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds files as Hive does: by Hadoop's globs, without empty files, and without names that start with . or _. */
public final class HiveFileFinder extends FileFinder {
    private static final Pattern BOOKKEEPING = Pattern.compile("\\..*\\.crc|_SUCCESS|_(common_)?metadata");

    private final Context context;

    public HiveFileFinder(FileStore.Client store, Context context) {
        super(store, PathPattern.Syntax.HADOOP);
        this.context = context;
    }

    /** Brackets and braces may be part of a name. */
    @Override
    protected boolean add(String path) throws IOException {
        Optional<FileEntry> named = path.matches("[^*?]*[\\[{][^*?]*") ? store.stat(path) : Optional.empty();
        return named.isPresent() ? add(named.get()) : super.add(path);
    }

    /** A glob in a folder that is missing, such as a day's partition, merely has no match. */
    @Override
    protected boolean addMatches(PathPattern pattern) throws IOException {
        return store.stat(pattern.folder()).filter(FileEntry::isFolder).isPresent() && search(pattern);
    }

    /** A hidden name counts where the path spells it out. */
    @Override
    protected boolean admits(FileEntry entry, String relativePath, PathPattern pattern) {
        String[] names = relativePath.split("/");
        String[] spelt = pattern.rest().split("/");
        for (int level = 0; level < names.length; level++) {
            if (isHidden(names[level]) && !(level < spelt.length && isHidden(spelt[level]))) {
                if (level >= spelt.length - 1
                        && (entry.isFolder() || entry.size() > 0)
                        && !BOOKKEEPING.matcher(names[level]).matches()) {
                    context.warn(
                            "names that start with . or _ are passed over, as by Hive; to read one, name it in path");
                    context.logger().log(Level.DEBUG, "Passed over " + store.label(entry.path()));
                }
                return false;
            }
        }
        return true;
    }

    /** The index of an LZO file lies beside it. */
    @Override
    protected void keep(FileEntry file) throws IOException {
        if ((file.size() > 0 || file.type() == FileEntry.Type.PIPE)
                && !file.path().endsWith(".lzo.index")) {
            super.keep(file);
        }
    }

    static boolean isHidden(String name) {
        return name.startsWith(".") || name.startsWith("_");
    }
}
