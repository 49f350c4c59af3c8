package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Watermark;
import io.dataxosgi.spi.file.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lets a watermark follow its file to another name, where the rows would pass for new. Equal bytes are not enough for
 * that, since each day's file may rightly hold the same rows.
 */
final class MovedFiles {
    private final Map<String, Watermark> marks;
    private final boolean hasChecksums;
    private final Map<String, InputFile> files = new HashMap<>();

    /** By stamp, the watermarks whose paths have lost the file with that stamp. */
    private final Map<String, List<Watermark>> displaced = new HashMap<>();

    /** Without checksums, which container formats have no use for, a file is known by its stamp alone. */
    MovedFiles(Collection<InputFile> found, Map<String, Watermark> marks, boolean hasChecksums) {

        this.marks = marks;
        this.hasChecksums = hasChecksums;
        found.forEach(file -> files.put(file.label(), file));
        marks.forEach((label, mark) -> {
            InputFile file = files.get(label);
            if (file == null || !file.stamp().equals(mark.value())) {
                displaced
                        .computeIfAbsent(mark.value(), stamp -> new ArrayList<>())
                        .add(mark);
            }
        });
    }

    /** The watermark that a file had under its earlier name, or else that of its path. */
    @Nullable
    Watermark markOf(InputFile file) throws IOException {
        Watermark own = marks.get(file.label());
        if (own != null && own.value().equals(file.stamp())) {
            return own;
        }
        for (Watermark mark : displaced.getOrDefault(file.stamp(), List.of())) {
            if (!hasChecksums || starts(mark, file)) {
                return mark;
            }
        }
        Watermark rotated = rotatedTo(file);
        return rotated == null || (own != null && starts(own, file)) ? own : rotated;
    }

    /** A log may have grown before {@code app.log} became {@code app.log.1}, and a new one took its place. */
    private @Nullable Watermark rotatedTo(InputFile file) throws IOException {
        String origin = file.label().replaceFirst("[-._]\\d[-._\\d]*$", "");
        Watermark mark = marks.get(origin);
        InputFile successor = files.get(origin);
        return mark != null
                        && successor != null
                        && !origin.equals(file.label())
                        && !successor.stamp().equals(mark.value())
                        && starts(mark, file)
                        && !starts(mark, successor)
                ? mark
                : null;
    }

    private boolean starts(Watermark mark, InputFile file) throws IOException {
        Optional<Prefix> prefix = Prefix.in(mark.detail());
        return prefix.isPresent() && prefix.get().starts(file);
    }
}
