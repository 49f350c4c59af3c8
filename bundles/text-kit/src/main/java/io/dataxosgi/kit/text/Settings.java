package io.dataxosgi.kit.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.nio.charset.Charset;
import java.util.Optional;

/** Reads the kinds of setting that the reader's and the writer's parameters share. */
final class Settings {
    static final Parameter<String> ENCODING =
            Parameter.text("encoding", "The character set of the files.").orElse("UTF-8");
    static final Parameter<String> TEXT_QUALIFIER =
            Parameter.text("textQualifier", "The quote character.").orElse("\"");
    static final Parameter<Boolean> USE_TEXT_QUALIFIER = Parameter.flag(
                    "useTextQualifier", "If false, fields are never quoted and a quote is data.")
            .orElse(true);
    static final Parameter<Integer> ESCAPE_MODE = Parameter.integer(
                    "escapeMode", "1 if a quote inside quotes is doubled, 2 if a backslash escapes.", 1, 2)
            .orElse(1);
    static final Parameter<String> COMMENT = Parameter.text("comment", "The character that starts a comment line.")
            .orElse("#");
    static final Parameter<String> DELIMITER = Parameter.text("delimiter", "Overrides fieldDelimiter.");

    private Settings() {}

    /** A text that is not blank. DataX's templates leave unused keys as empty strings. */
    static Optional<String> filled(Config config, Parameter<String> parameter) {
        return config.find(parameter).filter(text -> !text.isBlank());
    }

    /** A member of an object that may itself be absent, or else the member's default. */
    static <T> Optional<T> member(Config config, Parameter<Config> object, Parameter<T> member) {
        return config.find(object).flatMap(found -> found.find(member)).or(member::defaultValue);
    }

    static Charset charset(Config config) {
        return filled(config, ENCODING).map(String::strip).map(Charset::forName).orElse(UTF_8);
    }

    static boolean checkCharset(Config config, Validation validation) {
        try {
            charset(config);
            return true;
        } catch (IllegalArgumentException e) {
            validation.error(
                    config.place(ENCODING),
                    "unknown encoding " + show(config.get(ENCODING)) + "; use a name such as UTF-8, GBK or UTF-16");
            return false;
        }
    }

    static void checkCharacter(Config config, Parameter<String> parameter, Validation validation) {
        config.find(parameter)
                .filter(text -> text.codePointCount(0, text.length()) != 1)
                .ifPresent(
                        text -> validation.error(
                                config.place(parameter),
                                "must be exactly one character, but has " + text.length()
                                        + "; write a tab as \"\\t\" and a control character as \"\\u0001\", with one backslash"));
    }

    static boolean checkDatePattern(Config config, Parameter<String> parameter, Validation validation) {
        try {
            filled(config, parameter).ifPresent(validation::datePattern);
            return true;
        } catch (IllegalArgumentException e) {
            validation.error(config.place(parameter), "not a date pattern such as yyyy-MM-dd: " + e.getMessage());
            return false;
        }
    }

    /** Text for a message, in quotes and cut short, as a job file would spell it. */
    static String show(String text) {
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
