package io.dataxosgi.kit.format.text;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.row.DataException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The escapes of {@code escapeMode} 2. */
final class Backslashes {
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:(?<hex>[uU]\\p{XDigit}{4}|[xX]\\p{XDigit}{2})|[oO]?(?<octal>[0-7]{3}|(?<=\\\\)0)"
                    + "|[dD](?<decimal>[0-9]{3})|(?<other>.))",
            Pattern.DOTALL);
    private static final String LETTERS = "nrtbfeva";
    private static final String CONTROLS = "\n\r\t\b\f\033\013\007";

    private Backslashes() {}

    /** The result is never longer in UTF-8 than the text. */
    static String resolve(String text) {
        Matcher escape = ESCAPE.matcher(text);
        StringBuilder value = new StringBuilder();
        int copied = 0;
        while (escape.find()) {
            value.append(text, copied, escape.start()).appendCodePoint(character(escape));
            copied = escape.end();
        }
        value.append(text, copied, text.length());
        if (value.codePoints().anyMatch(character -> Character.getType(character) == Character.SURROGATE)) {
            throw new DataException("invalid escape", Settings.show(text) + " spells half of a surrogate pair");
        }
        return value.toString();
    }

    private static int character(Matcher escape) {
        if (escape.group("hex") != null) {
            return Integer.parseInt(escape.group("hex").substring(1), 16);
        }
        if (escape.group("octal") != null) {
            return Integer.parseInt(escape.group("octal"), 8);
        }
        if (escape.group("decimal") != null) {
            return Integer.parseInt(escape.group("decimal"));
        }
        int character = escape.group("other").codePointAt(0);
        int letter = LETTERS.indexOf(character);
        return letter < 0 ? character : CONTROLS.charAt(letter);
    }
}
