package io.dataxosgi.engine.jobfile;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in a job's variables, as text and before parsing, so that one may stand for a number or part of a list. */
final class Variables {
    private static final Pattern VARIABLE_OR_LINE_END = Pattern.compile("\\$\\{(\\w+)}|\\$(\\w+)|\n");

    private Variables() {}

    /** One pass, so that a value is never expanded again. What is not set stays, as {@code V$SESSION} must. */
    static String substitute(String file, String text, Map<String, String> values, Consumer<String> warnings) {
        StringBuilder result = new StringBuilder();
        Set<String> unset = new HashSet<>();
        Matcher matcher = VARIABLE_OR_LINE_END.matcher(text);
        int line = 1;
        while (matcher.find()) {
            String braced = matcher.group(1);
            String name = braced == null ? matcher.group(2) : braced;
            String value = name == null ? null : values.get(name);
            if (name == null) {
                line++;
            } else if (value != null) {
                matcher.appendReplacement(result, Matcher.quoteReplacement(value));
            } else if (braced != null && unset.add(name)) {
                warnings.accept(file + ":" + line + ": ${" + name + "} is not set and stays as it is; pass -p \"-D"
                        + name + "=...\"");
            }
        }
        return matcher.appendTail(result).toString();
    }
}
