package io.dataxosgi.kit.file.keys;

import io.dataxosgi.spi.config.Config;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The names of columns. */
public final class Names {
    private static final Pattern TOTAL =
            Pattern.compile("(?iu)\\s*((grand |sub)?total[es]?|sum|summe|gesamt|totaal|итого|合计|总计|合計)\\s*:?\\s*");

    private Names() {}

    /** Whether the first text of a table's last row calls it a sum of the others. */
    public static boolean isTotal(String label) {
        return TOTAL.matcher(label).matches();
    }

    /** Takes a header's name for the column at an index. One that is blank or taken gets the column's number. */
    public static String unused(String given, int index, Set<String> taken) {
        String name = given.isBlank() ? "column_" + (index + 1) : given.strip();
        while (!taken.add(name)) {
            name += "_" + (index + 1);
        }
        return name;
    }

    /** The place of a name as it is spelt, or else in any case; -1 if there is none. */
    public static int indexOf(String name, List<String> names) {
        int exact = names.indexOf(name);
        return exact >= 0
                ? exact
                : IntStream.range(0, names.size())
                        .filter(index -> names.get(index).equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(-1);
    }

    /** What an entry of {@code column} or {@code header} calls its column. A path of JSON to one key stands for that key. */
    public static String of(Object entry) {
        Object name = entry instanceof Map<?, ?> members ? members.get("name") : entry;
        return name == null
                ? ""
                : name.toString().replaceFirst("(?s)^\\$(?:\\.(.*)|\\[(['\"])((?:(?!\\2]).)*+)\\2])$", "$1$3");
    }

    /** The entries of such a key, as the job file has them. */
    public static List<Object> entries(Config config, String key) {
        Object value = config.values().get(key);
        return value instanceof List<?> list ? List.copyOf(list) : value == null ? List.of() : List.of(value);
    }
}
