package io.dataxosgi.plugin.transformers;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A transformer's positional settings. A wrong one throws {@link IllegalArgumentException} with a message for the user.
 *
 * @param warnings takes remarks on settings that work, but perhaps not as meant
 */
record Settings(List<String> names, List<String> values, Consumer<String> warnings) {
    Settings {
        if (values.size() != names.size()) {
            throw new IllegalArgumentException("expected " + names.size() + " values (" + String.join(", ", names)
                    + "), but found " + values.size());
        }
    }

    String text(int index) {
        return values.get(index);
    }

    String nonEmpty(int index) {
        if (text(index).isEmpty()) {
            throw new IllegalArgumentException(names.get(index) + " must not be empty");
        }
        return text(index);
    }

    int integer(int index, int max) {
        String text = text(index);
        if (!text.matches("\\+?[0-9]{1,18}") || Long.parseLong(text) > max) {
            throw wrong(index, "a whole number from 0 to " + max);
        }
        return Integer.parseInt(text);
    }

    /** The word that the setting spells in any case. */
    String choice(int index, String... words) {
        return Stream.of(words)
                .filter(text(index)::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> wrong(index, "one of \"" + String.join("\", \"", words) + "\""));
    }

    IllegalArgumentException wrong(int index, String expected) {
        return new IllegalArgumentException(
                names.get(index) + " must be " + expected + ", not \"" + text(index) + "\"");
    }
}
