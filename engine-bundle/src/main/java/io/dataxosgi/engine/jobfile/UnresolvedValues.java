package io.dataxosgi.engine.jobfile;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the values that cannot be judged, because they still hold a variable. */
final class UnresolvedValues {
    /** Within a text, {@code $name} is more often SQL's or a script's. */
    private static final Pattern VARIABLE =
            Pattern.compile("\\$\\{(?:(?:env|file|date):[^}]{0,4096}+| *+" + Variables.NAME + " *+)}|\\A\\$\\w++\\z");

    private UnresolvedValues() {}

    static void excuse(ObjectConfig root, Findings findings) {
        root.forEachText((owner, key, place, text) -> {
            Matcher variable = VARIABLE.matcher(text);
            if (variable.find()) {
                findings.excuse(place, variable.group());
                findings.excuse(owner.placeOf(key), variable.group());
            }
        });
    }
}
