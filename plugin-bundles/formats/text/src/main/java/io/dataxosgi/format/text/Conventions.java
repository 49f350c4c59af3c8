package io.dataxosgi.format.text;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** How a file spells numbers and dates, as its clear columns show. That settles the columns that could be read two ways. */
final class Conventions {
    private final CopyOptions options;
    private final boolean commaSeparated;
    private final Set<Boolean> decimalPoint = new HashSet<>();
    private final Set<Boolean> dayFirst = new HashSet<>();

    Conventions(CopyOptions options, String delimiter) {
        this.options = options;
        this.commaSeparated = delimiter.equals(",");
    }

    CopyOptions options() {
        return options;
    }

    void sawDecimal(boolean point) {
        decimalPoint.add(point);
    }

    void sawDate(boolean startsWithDay) {
        dayFirst.add(startsWithDay);
    }

    /**
     * Whether the fraction follows a point; empty if the file does not show it.
     *
     * @param withPoint whether the number in doubt has a point, which among commas is a decimal one unless shown otherwise
     */
    Optional<Boolean> decimalPoint(boolean withPoint) {
        Set<Boolean> shown = new HashSet<>(decimalPoint);
        if (withPoint && commaSeparated) {
            shown.add(true);
        }
        return only(shown);
    }

    Optional<Boolean> dayFirst() {
        return only(dayFirst);
    }

    private static Optional<Boolean> only(Set<Boolean> shown) {
        return shown.size() == 1 ? shown.stream().findFirst() : Optional.empty();
    }
}
