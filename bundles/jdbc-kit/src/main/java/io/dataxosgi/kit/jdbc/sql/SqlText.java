package io.dataxosgi.kit.jdbc.sql;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What can be told of statements from their text. In doubt, the answer is no. */
public final class SqlText {
    /** MySQL runs what follows an exclamation mark, so that is no comment. */
    public static final String COMMENT = "--[^\\n]*+|/\\*(?!M?!).*?\\*/";

    private static final Pattern VERSION_MARKS = Pattern.compile("/\\*M?!\\d*|\\*/");
    private static final Pattern COMMENT_OR_STRING = Pattern.compile("(?s)" + COMMENT + "|'[^']*+'");
    private static final List<Pattern> EMPTYING = Stream.of(
                    "truncate (?:table )?(?:if exists )?(.+?)(?: on cluster \\S*| sync| (?:restart|continue) identity| (?:drop|reuse) storage| cascade| restrict)*",
                    "delete (?:from )?([^,]+?)(?: where (?:1 ?= ?1|true))?",
                    "drop table (?:if exists )?(.+?)(?: cascade(?: constraints)?| restrict| purge)*")
            .map(Pattern::compile)
            .toList();

    private SqlText() {}

    /** Whether a script, as a job spells it, empties a table. */
    public static boolean empties(List<String> script, String table) {
        return script.stream().flatMap(SqlText::words).anyMatch(words -> empties(words, table));
    }

    /**
     * Whether a statement empties a table.
     *
     * @param words as {@link #words} gives them
     */
    public static boolean empties(String words, String table) {
        List<String> target = TableNames.parts(table.toLowerCase(Locale.ROOT));
        return EMPTYING.stream()
                .map(statement -> statement.matcher(words))
                .filter(Matcher::matches)
                .flatMap(statement -> TableNames.items(statement.group(1)).stream())
                .map(name -> TableNames.parts(name.replaceFirst("^only ", "")))
                // staging.orders need not be orders.
                .anyMatch(named -> named.equals(target)
                        || (!target.isEmpty() && named.equals(target.subList(target.size() - 1, target.size()))));
    }

    /** The statements in a text, each in lower case, with single spaces, and without its comments and strings. */
    public static Stream<String> words(String sql) {
        String code = COMMENT_OR_STRING.matcher(sql).replaceAll(" ");
        return Stream.of(VERSION_MARKS.matcher(code).replaceAll(" ").split(";"))
                .map(statement -> statement.strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT))
                .filter(words -> !words.isEmpty());
    }

    public static boolean mentions(String sql, String table) {
        String name = Pattern.quote(TableNames.unqualified(table));
        return Pattern.compile("(?iu)(?<!\\w)" + name + "(?!\\w)").matcher(sql).find();
    }

    /** Whether a statement reads or changes rows. To check any other, some databases run it. */
    public static boolean isDataStatement(String sql) {
        return sql.matches("(?is)\\s*(select|insert|update|delete|merge)\\b.*");
    }

    public static boolean selectsStar(String query) {
        return query.matches("(?is)\\s*select\\s+(\\w+\\.)?\\*.*");
    }

    public static List<String> nonBlank(List<String> texts) {
        return texts.stream().filter(text -> !text.isBlank()).toList();
    }
}
