package io.dataxosgi.kit.file.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.nio.charset.Charset;
import java.util.Optional;

/** Reads the kinds of setting that the reader's and the writer's parameters share. */
public final class Settings {
    private Settings() {}

    /** A text that is not blank. DataX's templates leave unused keys as empty strings. */
    public static Optional<String> filled(Config config, Parameter<String> parameter) {
        return config.find(parameter).filter(text -> !text.isBlank());
    }

    /** A member of an object that may itself be absent, or else the member's default. */
    public static <T> Optional<T> member(Config config, Parameter<Config> object, Parameter<T> member) {
        return config.find(object).flatMap(found -> found.find(member)).or(member::defaultValue);
    }

    public static Charset charset(Config config) {
        return filled(config, TextKeys.ENCODING)
                .map(String::strip)
                .map(Charset::forName)
                .orElse(UTF_8);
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
        config.find(parameter)
                .filter(text -> text.codePointCount(0, text.length()) != 1)
                .ifPresent(
                        text -> validation.error(
                                config.place(parameter),
                                "must be exactly one character, but has " + text.length()
                                        + "; write a tab as \"\\t\" and a control character as \"\\u0001\", with one backslash"));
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
        text.codePoints().limit(60).forEach(character -> {
            if (character == '\t') {
                shown.append("\\t");
            } else if (character == '"' || character == '\\') {
                shown.append('\\').appendCodePoint(character);
            } else if (Character.isISOControl(character)) {
                shown.append(String.format("\\u%04x", character));
            } else {
                shown.appendCodePoint(character);
            }
        });
        return shown.append(text.codePoints().skip(60).findAny().isPresent() ? "...\"" : "\"")
                .toString();
    }
}
