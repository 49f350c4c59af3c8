package io.dataxosgi.kit.format.column;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Names the setting that would probably let a row be read. It only words messages, and never changes a result. */
public final class Advice {
    private static final List<String> DELIMITERS = List.of(";", "\t", "|", ",", "\001");
    private static final Pattern NULL_WORD = Pattern.compile("(?i)|\\\\N|null|n/?a|#n/a|none|-");
    private static final Pattern SEPARATED_DIGITS = Pattern.compile("[+-]?[0-9.,'\u2019\\h]+");

    private Advice() {}

    /**
     * Present if a common delimiter would cut a record into more fields than it has now.
     *
     * @param inUse a delimiter to leave out, as quoted fields may hold it; may be empty
     */
    public static Optional<String> onDelimiter(List<String> fields, String inUse) {
        String text = String.join("", fields);
        for (String delimiter : DELIMITERS) {
            if (!delimiter.equals(inUse)
                    && text.length() - text.replace(delimiter, "").length() >= fields.size()) {
                String shown = Settings.show(delimiter);
                return Optional.of("if the fields are separated by " + shown + ", set \"fieldDelimiter\": " + shown);
            }
        }
        return Optional.empty();
    }

    public static Optional<String> onValue(Kind kind, String text) {
        if (NULL_WORD.matcher(text).matches()) {
            return Optional.of("if that means null, set \"nullFormat\": " + Settings.show(text));
        }
        if ((kind == Kind.LONG || kind == Kind.DECIMAL)
                && SEPARATED_DIGITS.matcher(text).matches()) {
            return Optional.of("if the file spells numbers in another way, set decimalSeparator and groupingSeparator");
        }
        return Optional.empty();
    }

    public static DataException add(DataException fault, Optional<String> advice) {
        return advice.map(text -> fault.detail().isEmpty() ? text : fault.detail() + "; " + text)
                .map(detail -> new DataException(fault.reason(), detail).inColumn(fault.column()))
                .orElse(fault);
    }
}
