package io.dataxosgi.kit.jdbc.sql;

import io.dataxosgi.kit.jdbc.destination.Script;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the statements that leave no row of a table. In doubt, a statement is not one. */
public final class SqlText {
    private static final List<Pattern> STATEMENTS = Stream.of(
                    "truncate (?:table )?(?:if exists )?(.+?)(?: on cluster \\S*| sync| (?:restart|continue) identity| (?:drop|reuse) storage| cascade| restrict)*",
                    "delete (?:from )?([^,]+?)(?: where (?:1 ?= ?1|true))?",
                    "drop table (?:if exists )?(.+?)(?: cascade(?: constraints)?| restrict| purge)*")
            .map(Pattern::compile)
            .toList();

    private SqlText() {}

    /** Whether a script, as a job spells it, empties a table. */
    public static boolean empties(List<String> script, String table) {
        return script.stream().flatMap(Script::words).anyMatch(words -> empties(words, table));
    }

    /**
     * Whether a statement empties a table.
     *
     * @param words as {@link GuaranteeSupport#isTransactional} takes them
     */
    public static boolean empties(String words, String table) {
        List<String> target = TableNames.parts(table.toLowerCase(Locale.ROOT));
        return STATEMENTS.stream()
                .map(statement -> statement.matcher(words))
                .filter(Matcher::matches)
                .flatMap(statement -> TableNames.items(statement.group(1)).stream())
                .map(name -> TableNames.parts(name.replaceFirst("^only ", "")))
                // staging.orders need not be orders.
                .anyMatch(named -> named.equals(target)
                        || (!target.isEmpty() && named.equals(target.subList(target.size() - 1, target.size()))));
    }
}
