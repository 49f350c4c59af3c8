package io.dataxosgi.kit.format.column;

import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DataException;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The separators with which a file writes its numbers, where they differ from {@code -1234.5}. */
public final class NumberStyle {

    private final String decimal;
    private final Pattern grouping;
    private final Pattern number;

    private NumberStyle(String decimal, String grouping) {
        this.decimal = decimal;
        // Spreadsheets write a space between thousands as a no-break space, and an apostrophe as a curly one.
        String separator = switch (grouping) {
            case "" -> "(?!)";
            case " " -> "[ \u00a0\u202f]";
            case "'" -> "['\u2019]";
            default -> Pattern.quote(grouping);
        };
        this.grouping = Pattern.compile(separator);
        // Groups are checked, or 1,5 would pass as 15. Inner groups of two are the Indian style.
        this.number = Pattern.compile("NaN|[+-]?(?:Infinity|(?:[0-9]*|[1-9][0-9]{0,2}(?:" + separator
                + "[0-9]{2,3}){0,100}" + separator + "[0-9]{3})(?:" + Pattern.quote(decimal)
                + "[0-9]*)?(?:[eE][+-]?[0-9]+)?)");
    }

    /** Empty if the numbers need no rewriting. */
    public static Optional<NumberStyle> of(Config config) {
        String decimal = config.get(ColumnKeys.DECIMAL_SEPARATOR);
        String grouping = config.find(ColumnKeys.GROUPING_SEPARATOR).orElse("");
        return decimal.equals(".") && grouping.isEmpty()
                ? Optional.empty()
                : Optional.of(new NumberStyle(decimal, grouping));
    }

    /** Empty unless the column has separators of its own. */
    static Optional<NumberStyle> ofColumn(Config entry) {
        return entry.has(ColumnKeys.OWN_DECIMAL) || entry.has(ColumnKeys.GROUPING_SEPARATOR)
                ? Optional.of(new NumberStyle(
                        entry.find(ColumnKeys.OWN_DECIMAL).orElse("."),
                        entry.find(ColumnKeys.GROUPING_SEPARATOR).orElse("")))
                : Optional.empty();
    }

    public static void validate(Config config, Validation validation) {
        validate(config, ColumnKeys.DECIMAL_SEPARATOR, validation);
    }

    static void validate(Config config, Parameter<String> decimal, Validation validation) {
        for (Parameter<String> separator : List.of(decimal, ColumnKeys.GROUPING_SEPARATOR)) {
            if (!config.find(separator).orElse(",").matches("[^\\p{Alnum}+-]")) {
                validation.error(config.place(separator), "must be one character, and no digit, letter or sign");
            }
        }
        if (config.find(ColumnKeys.GROUPING_SEPARATOR)
                .orElse("")
                .equals(config.find(decimal).orElse("."))) {
            validation.error(
                    config.place(ColumnKeys.GROUPING_SEPARATOR),
                    "is the same as decimalSeparator; for numbers such as 1.234,5 set decimalSeparator to \",\"");
        }
    }

    /** A number with its sign and digits as in ASCII. Accounts put a negative one in brackets, or its minus last. */
    public static String withPlainSign(String text) {
        char first = text.isEmpty() ? '0' : text.charAt(0);
        char last = text.isEmpty() ? '0' : text.charAt(text.length() - 1);
        if (first != '\u2212' && first != '(' && last != '-' && first < '\uff00' && last < '\uff00') {
            return text;
        }
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).replace('\u2212', '-');
        return plain.replaceFirst("^\\((\\d[^()]*)\\)$|^(\\d.*)-$", "-$1$2");
    }

    String toPlain(String written) {
        String text = withPlainSign(written);
        if (isUngrouped(text)) {
            return text.replace(decimal.charAt(0), '.');
        }
        if (!number.matcher(text).matches()) {
            throw new DataException("not a number", Settings.show(written));
        }
        return grouping.matcher(text).replaceAll("").replace(decimal, ".");
    }

    /** A short cut for digits with at most a minus and the separator of the fraction. */
    private boolean isUngrouped(String text) {
        int separator = decimal.length() == 1 ? text.indexOf(decimal.charAt(0)) : -1;
        for (int at = text.startsWith("-") ? 1 : 0; at < text.length(); at++) {
            if (at != separator && (text.charAt(at) < '0' || text.charAt(at) > '9')) {
                return false;
            }
        }
        return true;
    }
}
