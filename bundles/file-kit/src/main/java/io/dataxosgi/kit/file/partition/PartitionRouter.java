package io.dataxosgi.kit.file.partition;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.spi.row.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each row's stored cells to a file in the folder of its partition. It belongs to one task. */
public final class PartitionRouter implements RowGrouper.Groups {
    /** The most bytes in a name on the usual file systems. */
    private static final int LONGEST_NAME = 255;

    /** Starts the files. */
    public interface FileOpener {
        /** Takes the folders with a slash after each. */
        FileFormat.RowWriter open(String folders) throws IOException;
    }

    private final Partitioning.Level[] levels;
    private final int width;
    private final int[] stored;
    private final WriteContext context;
    private final FileOpener files;
    private final Map<List<@Nullable Object>, Integer> byValues = new HashMap<>();
    private final Map<String, Integer> byFolders = new HashMap<>();
    private final List<String> folders = new ArrayList<>();
    private final List<@Nullable Object> values = new ArrayList<>();

    public PartitionRouter(Partitioning partitioning, WriteContext context, FileOpener files) {
        this.levels = partitioning.levels().toArray(Partitioning.Level[]::new);
        this.width = partitioning.width();
        this.stored = partitioning.stored().stream().mapToInt(Integer::intValue).toArray();
        this.context = context;
        this.files = files;
    }

    @Override
    public int of(Row row) {
        if (row.width() != width) {
            throw new DataException(
                    "wrong number of columns", "the row has " + row.width() + ", but the writer expects " + width);
        }
        values.clear();
        for (Partitioning.Level level : levels) {
            values.add(level.cell() < 0 ? null : valueOf(row, level));
        }
        Integer known = byValues.get(values);
        if (known != null) {
            return known;
        }
        String path = foldersOf(row);
        int group = byFolders.computeIfAbsent(path, added -> folders.size());
        if (group == folders.size()) {
            folders.add(path);
        }
        byValues.put(new ArrayList<>(values), group);
        return group;
    }

    private @Nullable Object valueOf(Row row, Partitioning.Level level) {
        Object value = row.value(level.cell());
        if (value instanceof String text
                && (text.isEmpty() || text.equals(PartitionPath.NULL) || text.equals(PartitionColumn.NULL_WORD))) {
            context.rounding(level.cell(), level.name())
                    .round(row, Settings.show(text) + " names the partition of NULL, and would read back as that");
            return null;
        }
        if (value instanceof byte[]) {
            throw new DataException(
                            "binary partition", "a folder is named by text; convert " + level.name() + " in the source")
                    .inColumn(level.cell());
        }
        return value;
    }

    private String foldersOf(Row row) {
        StringBuilder path = new StringBuilder();
        for (int index = 0; index < levels.length; index++) {
            Partitioning.Level level = levels[index];
            String text = level.cell() < 0 ? level.fixed() : values.get(index) == null ? null : spell(row, level);
            String folder = PartitionPath.folder(level.name(), text);
            if (folder.getBytes(UTF_8).length > LONGEST_NAME) {
                throw new DataException(
                                "too long", "the name of a partition's folder has at most " + LONGEST_NAME + " bytes")
                        .inColumn(level.cell());
            }
            path.append(folder).append('/');
        }
        return path.toString();
    }

    private static String spell(Row row, Partitioning.Level level) {
        Kind kind = level.kind() == Kind.NULL ? row.kind(level.cell()) : level.kind();
        Slice text = row.literal(level.cell(), kind);
        return new String(text.array(), text.offset(), text.length(), UTF_8) + (kind == Kind.INSTANT ? "+00:00" : "");
    }

    @Override
    public FileFormat.RowWriter open(int group) throws IOException {
        FileFormat.RowWriter file = files.open(folders.get(group));
        return new FileFormat.RowWriter() {
            @Override
            public void write(RowBatch batch) throws IOException {
                file.write(batch.select(stored));
            }

            @Override
            public void finish() throws IOException {
                file.finish();
            }
        };
    }
}
