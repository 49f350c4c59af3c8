package io.dataxosgi.format.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.bytes.ByteWords;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.format.column.BinaryText;
import io.dataxosgi.kit.format.text.Fields;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the type that holds every value of a column exactly. What a type would change, as 01234, stays text. */
final class ColumnGuess {
    static final Map<String, Object> TEXT = Map.of("type", "string");

    /** A field and its place. Its text is null if it is. */
    record Value(@Nullable String text, boolean quoted, String file, long line) {
        /** The question to ask if it can be read in two ways. */
        JobException doubt(String column, String question) {
            return new JobException(
                    file + ", line " + line + ": " + Settings.show(String.valueOf(text)) + " in the column " + column
                            + " " + question + "; to leave the column as text, --text '" + column + "'");
        }
    }

    /** One way to read a column, which learns from the values that it is shown. */
    interface Spelling {
        /** Once this is false, it is not called again. */
        boolean fits(String text, Value value);

        /** A short cut: true only for a text in UTF-8 that would fit, and from which there is nothing to learn. */
        default boolean knows(byte[] text, int from, int end) {
            return false;
        }

        /** Says what the column shows of the file's conventions. */
        default void tell(Conventions conventions) {}

        /** The members of the reader's column. It fails if the values can be read in two ways. */
        Map<String, Object> describe(String name, Conventions conventions);
    }

    /** The writer quotes a text that would pass for bytes. */
    private record Bytes() implements Spelling {
        @Override
        public boolean fits(String text, Value value) {
            return !value.quoted && BinaryText.isHex(text);
        }

        @Override
        public Map<String, Object> describe(String name, Conventions conventions) {
            return Map.of("type", "bytes");
        }
    }

    private record Truths() implements Spelling {
        private static final long LOWER_CASE = ByteWords.repeat(' ');
        private static final long TRUE = word("true".getBytes(US_ASCII), 0, 4);
        private static final long FALSE = word("false".getBytes(US_ASCII), 0, 5);

        private static long word(byte[] text, int from, int end) {
            return ByteWords.upTo(text, from, end) | LOWER_CASE;
        }

        @Override
        public boolean fits(String text, Value value) {
            return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
        }

        @Override
        public boolean knows(byte[] text, int from, int end) {
            return (end - from == 4 || end - from == 5) && word(text, from, end) == (end - from == 4 ? TRUE : FALSE);
        }

        @Override
        public Map<String, Object> describe(String name, Conventions conventions) {
            return Map.of("type", "boolean");
        }
    }

    private static final Spelling BYTES = new Bytes();

    /** What a column of numbers takes for a fraction, though its point may stand between thousands. */
    private static final Pattern POINT_BEFORE_THREE = Pattern.compile("\\s*[-+]?[1-9]\\d{0,2}\\.\\d{3}\\s*");

    /** A date whose parts a server would put in an order of its own. */
    private static final Pattern YEAR_NOT_FIRST = Pattern.compile("(?s)\\s*\\d\\d?([-./])\\d\\d?\\1\\d\\d.*");

    private static final Pattern NEARLY_A_VALUE =
            Pattern.compile("[-+(\\p{Sc} ]{0,3}\\d[-\\d.,/:' ]{0,40}[%\\p{Sc})\\p{L}]{0,3}");

    private final List<Spelling> spellings = new ArrayList<>(
            List.of(new NumberSpelling(), new DateSpelling(), new WordedDateSpelling(), new Truths(), BYTES));
    private final boolean emptyIsNull;

    /** The value that made text of a column whose earlier ones had a type. */
    private @Nullable Value spoiler;

    private @Nullable Value first;
    private @Nullable Pattern misread;

    /** The first value that the target would misread if it got the column as text. */
    private @Nullable Value risky;

    private boolean quotedEmpty;
    private boolean unquoted;
    private boolean wanted;

    ColumnGuess(boolean emptyIsNull) {
        this.emptyIsNull = emptyIsNull;
    }

    /** Says, before the first value, what the target has for this column. */
    void goesTo(Kind target) {
        misread = switch (target) {
            case LONG, DECIMAL, FLOAT, DOUBLE -> POINT_BEFORE_THREE;
            case DATE, DATE_TIME, INSTANT -> YEAR_NOT_FIRST;
            default -> null;
        };
    }

    boolean wantsMore() {
        return !isText() || (misread != null && risky == null);
    }

    /** Whether {@link #add} would change nothing. That is so for nearly all values, and spares them becoming strings. */
    boolean knows(Fields row, int field) {
        if (row.isNull(field)) {
            return true;
        }
        int from = row.start(field);
        int end = from + row.length(field);
        boolean mayBeRisky =
                risky == null && POINT_BEFORE_THREE.equals(misread) && end - from > 4 && row.bytes()[end - 4] == '.';
        return spellings.size() == 1
                && end > from
                && (unquoted || row.isQuoted(field))
                && !mayBeRisky
                && spellings.get(0).knows(row.bytes(), from, end);
    }

    void add(Value value) {
        String text = value.text;
        if (text == null) {
            return;
        }
        if (risky == null && misread != null && misread.matcher(text).matches()) {
            risky = value;
        }
        if (text.isEmpty() && emptyIsNull) {
            quotedEmpty = true;
        } else {
            boolean typed = isTyped();
            first = first == null ? value : first;
            unquoted |= !value.quoted;
            spellings.removeIf(spelling -> !spelling.fits(text, value));
            spoiler = typed && isText() ? value : spoiler;
        }
        // Where every field is quoted, "" is how a missing number looks. Elsewhere it is a text.
        if (quotedEmpty && unquoted) {
            spellings.clear();
        }
    }

    boolean isEmpty() {
        return first == null;
    }

    boolean isText() {
        return spellings.isEmpty();
    }

    boolean isTyped() {
        return !isEmpty() && !isText();
    }

    /** As the user or the target wants, so no question is asked. */
    void keepAsText() {
        risky = null;
        spoiler = null;
        wanted = true;
        spellings.clear();
    }

    /** For a binary target, which would take the letters of base64 for bytes. */
    void requireBytes(String name) {
        if (first != null && !spellings.contains(BYTES)) {
            throw first.doubt(
                    name,
                    "goes to a binary column, but not every value there is unquoted hexadecimal such as \\x6f6b. For base64, write a job with \"type\": \"bytes\"");
        }
    }

    /** Why a column that looks like numbers or dates stays text. */
    Optional<String> remark() {
        if (spoiler != null) {
            return Optional.of("as line " + spoiler.line + " has " + Settings.show(String.valueOf(spoiler.text)));
        }
        String sample = first == null || wanted ? "" : String.valueOf(first.text);
        return Optional.of("such as " + Settings.show(sample))
                .filter(remark -> NEARLY_A_VALUE.matcher(sample).matches());
    }

    void tell(Conventions conventions) {
        if (isTyped()) {
            spellings.get(0).tell(conventions);
        }
    }

    Map<String, Object> describe(String name, Conventions conventions) {
        Map<String, Object> members = isTyped() ? spellings.get(0).describe(name, conventions) : TEXT;
        if (YEAR_NOT_FIRST.equals(misread) && isTyped() && spellings.get(0) instanceof NumberSpelling) {
            throw requireNonNull(first)
                    .doubt(
                            name,
                            "goes to a column of dates, but is a number, which may count days, seconds or milliseconds. Save the file with dates, or write a job with the column's \"format\"");
        }
        if (risky == null || !members.equals(TEXT)) {
            return members;
        }
        if (!POINT_BEFORE_THREE.equals(misread)) {
            throw risky.doubt(
                    name,
                    "goes to a column of dates, but not all values there are dates of one form, with four digits for the"
                            + " year. Mend them, or write a job with the column's \"format\"");
        }
        if (!conventions
                .options()
                .decimalPoint()
                .or(() -> conventions.decimalPoint(true))
                .orElse(false)) {
            throw risky.doubt(
                    name,
                    "goes to a column of numbers, but not all values there are numbers of one form. If its point"
                            + " starts a fraction, add --decimal '.'; if not, add --decimal ',' and mend the others");
        }
        return members;
    }
}
