package io.dataxosgi.engine.jobfile;

import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.ValueType;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user probably meant. */
public final class Spelling {
    private static final int MOST_EDITS = 2;

    private Spelling() {}

    /** Gives {@code (did you mean "x"?)} with a leading blank, if some name is near enough. */
    public static Optional<String> suggest(String given, Collection<String> names) {
        String lower = given.toLowerCase(Locale.ROOT);
        int allowed = Math.min(MOST_EDITS, given.length() / 3);
        return names.stream()
                .filter(name -> distance(lower, name) <= allowed)
                .min(Comparator.comparingInt(name -> distance(lower, name)))
                .map(name -> " (did you mean \"" + name + "\"?)");
    }

    /** For a key that is one level too high, says where it belongs. */
    static Optional<String> elsewhere(String given, List<Parameter<?>> siblings) {
        return siblings.stream()
                .filter(sibling -> declares(sibling.type(), given))
                .findFirst()
                .map(sibling -> ", which is ignored here; it belongs inside \"" + sibling.name() + '"');
    }

    private static boolean declares(ValueType type, String key) {
        return type instanceof ValueType.ListOf list
                ? declares(list.element(), key)
                : type instanceof ValueType.Struct struct
                        && struct.members().stream()
                                .anyMatch(member -> member.name().equals(key));
    }

    /** Counts insertions, deletions, changes and swaps of neighbours, blind to case. */
    private static int distance(String a, String name) {
        String b = name.toLowerCase(Locale.ROOT);
        if (Math.abs(a.length() - b.length()) > MOST_EDITS) {
            return Integer.MAX_VALUE;
        }
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int change = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(change, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
