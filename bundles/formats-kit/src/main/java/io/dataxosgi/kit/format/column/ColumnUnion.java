package io.dataxosgi.kit.format.column;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The columns of several files, matched by their names in any case, in the order in which they first show. */
public final class ColumnUnion {
    private static final String NAMES = "columns";
    private static final String WAYS_OUT =
            "list the columns by name, with \"supportAddMiddleColumn\": true if some files lack one"
                    + " (in copy, --columns); or if they were only renamed, set \"columnsByPosition\": true";
    private static final int LONG_DIGITS = 19;

    private final List<Schema.Column> columns = new ArrayList<>();
    private final Map<String, Integer> places = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<Integer> widths = new HashSet<>();
    private List<String> first = List.of();
    private String firstDiffering = "";

    /** Takes a file's columns, and returns the place of each among all. A column of the kind {@code NULL} has no values. */
    public int[] add(String file, List<Schema.Column> own) {
        List<String> names = own.stream().map(Schema.Column::name).toList();
        widths.add(names.size());
        if (columns.isEmpty()) {
            first = names;
            columns.addAll(own);
            IntStream.range(0, names.size()).forEach(place -> places.put(names.get(place), place));
        }
        int[] placed = areAlike(first, names) ? IntStream.range(0, names.size()).toArray() : place(file, own, names);
        for (int field = 0; field < placed.length; field++) {
            columns.set(placed[field], wider(columns.get(placed[field]), own.get(field)));
        }
        return placed;
    }

    private int[] place(String file, List<Schema.Column> own, List<String> names) {
        if (!areDistinct(first) || !areDistinct(names) || names.stream().noneMatch(places::containsKey)) {
            throw new JobException(
                    difference(file, names, first) + ", and they cannot be matched by their names; " + WAYS_OUT);
        }
        firstDiffering = firstDiffering.isEmpty() ? difference(file, names, first) : firstDiffering;
        for (Schema.Column column : own) {
            if (places.putIfAbsent(column.name(), columns.size()) == null) {
                columns.add(column);
            }
        }
        return names.stream().mapToInt(name -> requireNonNull(places.get(name))).toArray();
    }

    private static String difference(String file, List<String> names, List<String> others) {
        return file + " has the columns " + names + " where the first file has " + others;
    }

    private static boolean areAlike(List<String> one, List<String> other) {
        return one.size() == other.size()
                && IntStream.range(0, one.size())
                        .allMatch(at -> one.get(at)
                                .strip()
                                .equalsIgnoreCase(other.get(at).strip()));
    }

    private static boolean areDistinct(List<String> names) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        return names.stream().allMatch(name -> !name.isBlank() && seen.add(name));
    }

    /** Whether some file has other columns than the first, or another order. */
    public boolean differs() {
        return !firstDiffering.isEmpty();
    }

    /** Fails if each file has as many columns under other names, which looks more like a renaming than like new ones. */
    public void checkForRenaming() {
        if (widths.size() == 1 && columns.size() > first.size()) {
            throw new JobException(firstDiffering + "; " + WAYS_OUT);
        }
    }

    /** Each is of a type that holds the values of all files. */
    public List<Schema.Column> columns() {
        return columns.stream()
                .map(column -> column.kind() == Kind.NULL ? new Schema.Column(column.name(), Kind.TEXT) : column)
                .toList();
    }

    /** What a task needs for {@link #toRead}. */
    public State state() {
        return columns.isEmpty()
                ? State.EMPTY
                : State.EMPTY.with(
                        NAMES, columns.stream().map(Schema.Column::name).toList());
    }

    /** The names in a split's {@link #state}; none if it has none. */
    public static List<String> namesIn(State split) {
        return split.has(NAMES) ? split.list(NAMES, String.class) : List.of();
    }

    /** The names by which a file must be read, or none if its columns are in their places. It fails if one would be lost. */
    public static List<String> toRead(String file, List<String> names, State split) {
        List<String> all = namesIn(split);
        if (all.isEmpty() || areAlike(all, names)) {
            return List.of();
        }
        Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        known.addAll(all);
        if (!areDistinct(all) || !areDistinct(names) || !known.containsAll(names)) {
            throw new JobException(file + " has the columns " + names + " where the files that were looked into have "
                    + all + "; " + WAYS_OUT);
        }
        return all;
    }

    /** A column that holds the values of both, under the name of the first. */
    public static Schema.Column wider(Schema.Column one, Schema.Column other) {
        if (one.kind() == Kind.NULL || other.kind() == Kind.NULL) {
            Schema.Column type = one.kind() == Kind.NULL ? other : one;
            return new Schema.Column(one.name(), type.kind(), type.size(), type.scale(), true, type.type());
        }
        Set<Kind> kinds = EnumSet.of(one.kind(), other.kind());
        if (kinds.contains(Kind.DECIMAL) && EnumSet.of(Kind.LONG, Kind.DECIMAL).containsAll(kinds)) {
            int scale = Math.max(one.scale(), other.scale());
            boolean known = wholeDigits(one) >= 0 && wholeDigits(other) >= 0;
            return new Schema.Column(
                    one.name(),
                    Kind.DECIMAL,
                    known ? Math.max(wholeDigits(one), wholeDigits(other)) + scale : 0,
                    known ? scale : -1,
                    true,
                    "");
        }
        if (kinds.size() == 1) {
            return new Schema.Column(
                    one.name(),
                    one.kind(),
                    one.size() == 0 || other.size() == 0 ? 0 : Math.max(one.size(), other.size()),
                    one.scale() < 0 || other.scale() < 0 ? -1 : Math.max(one.scale(), other.scale()),
                    true,
                    one.type().equals(other.type()) ? one.type() : "");
        }
        if (kinds.equals(EnumSet.of(Kind.DATE, Kind.DATE_TIME))) {
            return new Schema.Column(one.name(), Kind.DATE_TIME, 0, -1, true, DateForms.LOCAL);
        }
        return new Schema.Column(
                one.name(),
                EnumSet.of(Kind.LONG, Kind.FLOAT, Kind.DOUBLE).containsAll(kinds) ? Kind.DOUBLE : Kind.TEXT);
    }

    /** -1 if they are not known. */
    private static int wholeDigits(Schema.Column number) {
        return number.kind() == Kind.LONG
                ? LONG_DIGITS
                : number.size() == 0 || number.scale() < 0 ? -1 : number.size() - number.scale();
    }
}
