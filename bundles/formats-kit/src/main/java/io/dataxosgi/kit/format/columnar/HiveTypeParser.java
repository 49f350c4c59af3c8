package io.dataxosgi.kit.format.columnar;

import io.dataxosgi.kit.format.columnar.HiveType.Category;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads a type as Hive spells it, such as {@code map<string, decimal(12,2)>}. */
final class HiveTypeParser {
    private static final Pattern TOKEN =
            Pattern.compile("(?i)timestamp with local time zone|`(?:[^`]|``)+`|[\\p{L}\\p{N}_]+|\\S");

    /** DataX's words, where Hive lacks them. */
    private static final Map<String, Category> SYNONYMS =
            Map.of("long", Category.LONG, "integer", Category.INT, "timestamptz", Category.TIMESTAMP_INSTANT);

    private final Deque<String> tokens = new ArrayDeque<>();

    private HiveTypeParser(String text) {
        TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
    }

    /** Throws {@link IllegalArgumentException} for what is no type that can be written. */
    static HiveType parse(String name, String text) {
        HiveTypeParser parser = new HiveTypeParser(text);
        HiveType type = parser.type(name);
        require(parser.tokens.isEmpty());
        return type;
    }

    private HiveType type(String name) {
        String word = next().toLowerCase(Locale.ROOT);
        Category category = SYNONYMS.containsKey(word) ? SYNONYMS.get(word) : Category.of(word);
        if (category.isPrimitive()) {
            return sized(name, category);
        }
        List<HiveType> children = new ArrayList<>();
        require(take("<"));
        do {
            children.add(type(
                    category == Category.STRUCT
                            ? fieldName()
                            : category == Category.LIST ? "element" : children.isEmpty() ? "key" : "value"));
        } while (take(","));
        require(take(">") && (category != Category.LIST || children.size() == 1));
        require(category != Category.MAP
                || (children.size() == 2 && children.get(0).category().isPrimitive()));
        return new HiveType(name, category, 0, 0, true, List.copyOf(children));
    }

    /** Without sizes, a text and a decimal are what DataX makes of them. */
    private HiveType sized(String name, Category category) {
        boolean decimal = category == Category.DECIMAL;
        if (!decimal && category != Category.CHAR && category != Category.VARCHAR) {
            return HiveType.of(name, category, 0, 0);
        }
        if (!take("(")) {
            return decimal ? HiveType.of(name, category, 10, 2) : HiveType.of(name, Category.STRING, 0, 0);
        }
        int size = Integer.parseInt(next());
        int scale = decimal && take(",") ? Integer.parseInt(next()) : 0;
        require(take(")") && size > 0 && scale <= size && (!decimal || size <= HiveType.MOST_DIGITS));
        return HiveType.of(name, category, size, scale);
    }

    private String fieldName() {
        String name = next();
        require(take(":"));
        return name.matches("(?s)`.+`") ? name.substring(1, name.length() - 1).replace("``", "`") : name;
    }

    private String next() {
        require(!tokens.isEmpty());
        return tokens.remove();
    }

    private boolean take(String token) {
        return token.equals(tokens.peek()) && tokens.remove(token);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException("it is no type of Hive's");
        }
    }
}
