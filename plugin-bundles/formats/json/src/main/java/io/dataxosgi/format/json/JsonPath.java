package io.dataxosgi.format.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The way to a value in a row, as in {@code $.order.items[0]['unit price']}. The {@code $.} may be left out.
 *
 * @param steps each a key or an index
 */
record JsonPath(List<Object> steps) {
    private static final Pattern STEP =
            Pattern.compile("\\.([^.\\[]+)|\\[(\\d{1,9})]|\\['(.*?)']|\\[\"(.*?)\"]", Pattern.DOTALL);

    /** Empty if the text is no such path, as with a wildcard or a filter. */
    static Optional<JsonPath> parse(String text) {
        String rooted;
        if (text.equals("$") || text.startsWith("$.") || text.startsWith("$[")) {
            rooted = text.substring(1);
        } else {
            rooted = text.startsWith("[") ? text : "." + text;
        }
        List<Object> steps = new ArrayList<>();
        Matcher step = STEP.matcher(rooted);
        for (int at = 0; at < rooted.length(); at = step.end()) {
            if (!step.region(at, rooted.length()).lookingAt() || "*".equals(step.group(1))) {
                return Optional.empty();
            }
            if (step.group(2) != null) {
                steps.add(Integer.valueOf(step.group(2)));
            } else {
                steps.add(Stream.of(1, 3, 4)
                        .map(step::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow());
            }
        }
        return Optional.of(new JsonPath(steps));
    }

    /** The path to one key of a row. */
    static String toKey(String key) {
        return key.matches("[^$.\\[*][^.\\[]*") && !key.isBlank()
                ? key
                : key.contains("']") ? "$[\"" + key + "\"]" : "$['" + key + "']";
    }
}
