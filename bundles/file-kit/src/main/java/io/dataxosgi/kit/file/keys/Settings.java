package io.dataxosgi.kit.file.keys;

import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the kinds of setting that the reader's and the writer's parameters share. */
public final class Settings {
    private static final int MOST_SHOWN = 60;

    private Settings() {}

    /** A text that is not blank. DataX's templates leave unused keys as empty strings. */
    public static Optional<String> filled(Config config, Parameter<String> parameter) {
        Optional<String> text = config.find(parameter);
        return text.orElse("").isBlank() ? Optional.empty() : text;
    }

    /** A member of an object that may itself be absent, or else the member's default. */
    public static <T> Optional<T> member(Config config, Parameter<Config> object, Parameter<T> member) {
        return config.has(object) ? config.get(object).find(member) : member.defaultValue();
    }

    public static Charset charset(Config config) {
        return Charset.forName(filled(config, TextKeys.ENCODING).orElse("UTF-8").strip());
    }

    public static boolean checkCharset(Config config, Validation validation) {
        try {
            charset(config);
            return true;
        } catch (IllegalArgumentException e) {
            validation.error(
                    config.place(TextKeys.ENCODING),
                    "unknown encoding " + show(config.get(TextKeys.ENCODING))
                            + "; use a name such as UTF-8, GBK or UTF-16");
            return false;
        }
    }

    public static void checkCharacter(Config config, Parameter<String> parameter, Validation validation) {
        String text = config.find(parameter).orElse(" ");
        if (text.codePointCount(0, text.length()) != 1) {
            validation.error(
                    config.place(parameter),
                    "must be exactly one character, but has " + text.length()
                            + "; write a tab as \"\\t\" and a control character as \"\\u0001\", with one backslash");
        }
    }

    /** The same for the characters in a reader's or a writer's object of CSV settings. */
    public static void checkCharacters(Config config, Parameter<Config> csv, Validation validation) {
        if (config.has(csv)) {
            for (Parameter<String> character : List.of(TextKeys.DELIMITER, TextKeys.TEXT_QUALIFIER, TextKeys.COMMENT)) {
                checkCharacter(config.get(csv), character, validation);
            }
        }
    }

    public static boolean checkDatePattern(Config config, Parameter<String> parameter, Validation validation) {
        try {
            filled(config, parameter).ifPresent(validation::datePattern);
            return true;
        } catch (IllegalArgumentException e) {
            validation.error(config.place(parameter), "not a date pattern such as yyyy-MM-dd: " + e.getMessage());
            return false;
        }
    }

    /** Text for a message, in quotes and cut short, as a job file would spell it. */
    public static String show(String text) {
        StringBuilder shown = new StringBuilder("\"");
        int[] characters = text.codePoints().limit(MOST_SHOWN + 1).toArray();
        for (int character : Arrays.copyOf(characters, Math.min(characters.length, MOST_SHOWN))) {
            if (character == '\t') {
                shown.append("\\t");
            } else if (character == '"' || character == '\\') {
                shown.append('\\').appendCodePoint(character);
            } else if (Character.isISOControl(character)) {
                shown.append(String.format("\\u%04x", character));
            } else {
                shown.appendCodePoint(character);
            }
        }
        return shown.append(characters.length > MOST_SHOWN ? "...\"" : "\"").toString();
    }

    /** Some keys, and then the others. */
    public static List<Parameter<?>> joined(List<Parameter<?>> first, List<Parameter<?>> others) {
        return Stream.concat(first.stream(), others.stream()).toList();
    }
}
