package io.dataxosgi.kit.jdbc.config;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A writer's table such as {@code ods_{table}}, which stands for one table for each of the reader's. */
public record TableTemplate(String text) {
    private static final String MARK = "{table}";

    public static boolean isOne(String table) {
        return table.contains(MARK);
    }

    /** The name is quoted, so it keeps its case and may hold anything. */
    public String fill(Syntax syntax, String name) {
        return TableNames.qualifier(text)
                + syntax.quote(TableNames.unqualified(text).replace(MARK, name));
    }

    /** Whether a text that the user may have edited is one of the tables. */
    public boolean gives(Syntax syntax, String table) {
        String pattern = Stream.of(TableNames.unqualified(text).split(Pattern.quote(MARK), -1))
                .map(Pattern::quote)
                .collect(joining("(.+)"));
        Matcher name = Pattern.compile(pattern, Pattern.DOTALL).matcher(TableNames.unqualified(table));
        return name.matches() && fill(syntax, name.group(1)).equals(table);
    }
}
