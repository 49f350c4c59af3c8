package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.spi.row.DataException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the column for which a database refused a single row. JDBC has no field for it, so this goes by the message.
 *
 * @param values as they were bound; empty if they are not known
 */
public record BadColumnFinder(List<Column> columns, List<@Nullable Object> values) {
    private static final List<Pattern> NAMED = Stream.of(
                    "column (?:`[^`]*+`\\.)*[`']([^`']++)[`'] at row \\d++$",
                    "^Column '(.+)' cannot be null$",
                    "^ORA-(?:01400|01407|12899): [^\"]*+\"[^\"]++\"\\.\"[^\"]++\"\\.\"([^\"]++)\"",
                    "^(?:Cannot insert the value NULL into|String or binary data would be truncated in table '.*?',) column '(.+?)'[,.] ",
                    "^null value in column \"(.+?)\" (?:of relation|violates)",
                    "(?:NOT NULL constraint failed:|cannot store \\w++ value in \\w++ column) [^.]++\\.(.+)\\)$")
            .map(Pattern::compile)
            .toList();
    private static final Pattern PARAMETER = Pattern.compile("; Where: .*portal.* parameter \\$(\\d{1,5})");
    /** PostgreSQL names only the type in these two. */
    private static final Pattern TOO_LONG =
            Pattern.compile("^value too long for type character[a-z ]*+\\((\\d{1,9})\\)");

    private static final Pattern TOO_LARGE =
            Pattern.compile("^numeric field overflow.* precision (\\d{1,4}), scale (\\d{1,4})");

    /** The fault in its column, or as it is if that cannot be told. */
    public DataException place(DataException fault) {
        return place(fault, IntUnaryOperator.identity());
    }

    /** The same, where a row's cells are not at their columns' positions. */
    DataException place(DataException fault, IntUnaryOperator cell) {
        OptionalInt column = find(fault.detail());
        return column.isPresent() ? fault.inColumn(cell.applyAsInt(column.getAsInt())) : fault;
    }

    private OptionalInt find(String message) {
        for (Pattern pattern : NAMED) {
            Matcher named = pattern.matcher(message);
            if (named.find()) {
                return matching(i -> columns.get(i).name().equals(named.group(1)))
                        .findFirst();
            }
        }
        Matcher parameter = PARAMETER.matcher(message);
        if (parameter.find()) {
            return matching(i -> i + 1 == number(parameter, 1)).findFirst();
        }
        Matcher tooLong = TOO_LONG.matcher(message);
        if (tooLong.find()) {
            int size = number(tooLong, 1);
            return matching(i -> columns.get(i).size() == size && length(i) > size)
                    .findFirst();
        }
        Matcher tooLarge = TOO_LARGE.matcher(message);
        if (tooLarge.find()) {
            int[] alike = matching(i -> columns.get(i).size() == number(tooLarge, 1)
                            && columns.get(i).scale() == number(tooLarge, 2))
                    .toArray();
            return alike.length == 1 ? OptionalInt.of(alike[0]) : OptionalInt.empty();
        }
        return OptionalInt.empty();
    }

    private IntStream matching(IntPredicate test) {
        return IntStream.range(0, columns.size()).filter(test);
    }

    /** Spaces at the end are cut off without complaint. */
    private long length(int column) {
        return column < values.size() && values.get(column) instanceof String text
                ? text.stripTrailing().codePoints().count()
                : 0;
    }

    private static int number(Matcher found, int group) {
        return Integer.parseInt(found.group(group));
    }
}
