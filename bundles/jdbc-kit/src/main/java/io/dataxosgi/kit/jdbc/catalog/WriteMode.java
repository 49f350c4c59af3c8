package io.dataxosgi.kit.jdbc.catalog;

import io.dataxosgi.kit.jdbc.sql.SqlText;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What to do with a row whose key is taken.
 *
 * @param key the columns after {@code update}, as SQL; empty to use the table's own key
 */
public record WriteMode(Action action, List<String> key) {
    private static final String HINTS = "(?:\\s+(?:low_priority|high_priority|delayed))?";
    private static final Pattern INSERT = Pattern.compile("(?i)insert" + HINTS + "(\\s+(?:or\\s+)?ignore)?");
    private static final Pattern REPLACE = Pattern.compile("(?i)(?:insert\\s+or\\s+)?replace" + HINTS);
    private static final Pattern UPDATE = Pattern.compile("(?is)update\\s*(?:\\((.*)\\))?.*");

    /** The choices. */
    public enum Action {
        /** The row is dirty. */
        INSERT,
        /** The old row stays. */
        IGNORE,
        /** The new row takes the place of the old one. */
        REPLACE,
        /** The job's columns of the old row change. */
        UPDATE
    }

    public static Optional<WriteMode> parse(String text) {
        String mode = text.isBlank() ? "insert" : text.strip();
        Matcher insert = INSERT.matcher(mode);
        if (insert.matches()) {
            return Optional.of(new WriteMode(insert.group(1) == null ? Action.INSERT : Action.IGNORE, List.of()));
        }
        if (REPLACE.matcher(mode).matches()) {
            return Optional.of(new WriteMode(Action.REPLACE, List.of()));
        }
        Matcher update = UPDATE.matcher(mode);
        if (!update.matches()) {
            return Optional.empty();
        }
        String[] listed = Objects.requireNonNullElse(update.group(1), "").split(",");
        List<String> key = Stream.of(listed).map(String::strip).toList();
        return Optional.of(new WriteMode(Action.UPDATE, SqlText.nonBlank(key)));
    }

    /** Whether a taken key is no fault. */
    public boolean isUpsert() {
        return action != Action.INSERT;
    }

    /** Whether a row that is there may change. */
    public boolean changesRows() {
        return action == Action.REPLACE || action == Action.UPDATE;
    }
}
