package io.dataxosgi.engine.jobfile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in a job's variables, as text and before parsing, so that one may stand for a number or part of a list. */
final class Variables {
    /** Wide enough for what a scheduler should have filled in, such as {@code system.biz.date} or {@code yyyy-MM-dd}. */
    private static final String NAME = "[\\w\\p{L}][-\\w\\p{L}.:+/]{0,200}+";

    private static final Pattern BEFORE_COLON = Pattern.compile("[\\w.+-]*+\\s*+:");

    /** A whole constant of a condition, as in {@code day = '$day'}, but no price such as $5 or $USD. */
    private static final Pattern COMPARED = Pattern.compile("(?<=[=<>] {0,8}')\\$[a-z]\\w*+( [\\d:.]+)?'");

    private static final Pattern EQUALS = Pattern.compile("\"(where|querySql)\"[\\s:\\[]++\"[^\"]*(?<![!<>])= *+'$");
    private static final int LONGEST_KEY = 80;

    private static final String VARIABLE =
            "\\$\\{(?<source>env|file|date):(?<argument>[^}\"\r\n]{0,4096}+)}|\\$\\{ *+(?<braced>" + NAME
                    + ") *+}|\\$(?<bare>\\w++)";

    /** Besides variables, whatever starts or ends a line, a string or a comment. */
    private static final Pattern TOKEN = Pattern.compile(VARIABLE + "|\r\n?|\\\\[\\\\\"']|[\n\"']|/(?=[/*])|\\*/");

    /** What is left of one that is not set. Within a text, {@code $name} is more often SQL's or a script's. */
    private static final Pattern UNFILLED =
            Pattern.compile("\\$\\{(?:(?:env|file|date):[^}]{0,4096}+| *+" + NAME + " *+)}|\\A\\$\\w++\\z");

    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\\\\\"'\r\n]");

    /**
     * A variable that stays in the text.
     *
     * @param offset where it stands in the result
     * @param plain whether it names no source, so that it may as well be a script's own
     */
    record Unset(String variable, String message, int offset, boolean plain) {}

    private enum Region {
        CODE,
        DOUBLE_QUOTED,
        SINGLE_QUOTED,
        LINE_COMMENT,
        BLOCK_COMMENT
    }

    private final String file;
    private final Map<String, String> given;
    private final VariableSources sources;
    private final List<Unset> unset = new ArrayList<>();
    private final List<String> mistakes = new ArrayList<>();
    private Region region = Region.CODE;
    private int line = 1;
    private int offset;

    Variables(String file, Map<String, String> given, VariableSources sources) {
        this.file = file;
        this.given = given;
        this.sources = sources;
    }

    /** One pass, so that a value is never expanded again. What is not set stays, as {@code V$SESSION} must. */
    String substitute(String text) {
        StringBuilder result = new StringBuilder();
        Matcher token = TOKEN.matcher(text);
        while (token.find()) {
            if (text.charAt(token.start()) == '$') {
                token.appendReplacement(result, "");
                offset = result.length();
                result.append(valueOf(token, text).orElse(token.group()));
                JobSource.checkLength(file, result.length());
            } else {
                pass(token.group(), text.startsWith("/*", token.start()));
            }
        }
        return token.appendTail(result).toString();
    }

    /** Excuses the values that cannot be judged, because they still hold a variable. */
    static void excuseUnfilled(ObjectConfig root, Findings findings) {
        root.forEachText((owner, key, place, text) -> {
            Matcher variable = UNFILLED.matcher(text);
            if (variable.find()) {
                findings.excuse(place, variable.group());
                findings.excuse(owner.placeOf(key), variable.group());
            }
        });
    }

    List<Unset> unset() {
        return List.copyOf(unset);
    }

    /** The variables that no environment could give a value. */
    List<String> mistakes() {
        return mistakes;
    }

    private Optional<String> valueOf(Matcher token, String text) {
        String braced = token.group("braced");
        String source = token.group("source");
        boolean comment = region == Region.LINE_COMMENT || region == Region.BLOCK_COMMENT;
        if (source != null) {
            return comment ? Optional.empty() : lookUp(token.group(), source, token.group("argument"));
        }
        String name = braced == null ? token.group("bare") : braced;
        String value = given.get(name);
        if (value == null && !comment) {
            String cause = "is not set; pass -p \"-D" + name + "=...\"";
            if (region != Region.CODE && (braced != null || isCompared(text, token.start()))) {
                leave(
                        token.group(),
                        cause + ", or write \\u0024" + token.group().substring(1) + " for that very text",
                        true);
            } else if (region == Region.CODE && (braced != null || !isKey(text, token.end()))) {
                leave(token.group(), cause, true);
            }
        }
        if (value != null && value.isEmpty() && !comment && isWholeConstant(text, token)) {
            leave(
                    token.group(),
                    "is empty, so the condition that compares with it would choose no rows; give it a value",
                    true);
            return Optional.empty();
        }
        return Optional.ofNullable(value);
    }

    /** As in {@code day = '${day}'}, unless the job also asks whether the variable is empty. */
    private static boolean isWholeConstant(String text, Matcher token) {
        int from = Math.max(0, text.lastIndexOf('"', token.start()) - LONGEST_KEY);
        return text.startsWith("'", token.end())
                && EQUALS.matcher(text).region(from, token.start()).find()
                && !text.contains("'" + token.group() + "' = ''");
    }

    private static boolean isCompared(String text, int start) {
        return COMPARED.matcher(text)
                .region(start, text.length())
                .useTransparentBounds(true)
                .lookingAt();
    }

    /** Such as MongoDB's {@code $gte}. */
    private static boolean isKey(String text, int end) {
        return BEFORE_COLON.matcher(text).region(end, text.length()).lookingAt();
    }

    private Optional<String> lookUp(String variable, String source, String argument) {
        try {
            String value = sources.value(source, argument);
            // Unlike the values of -p, these were not written for a job file: a password may hold a quote.
            Function<MatchResult, String> escape = found -> "\\\\u%04x".formatted((int) value.charAt(found.start()));
            return Optional.of(
                    region == Region.CODE ? value : NEEDS_ESCAPE.matcher(value).replaceAll(escape));
        } catch (VariableSources.NoValueException e) {
            leave(variable, String.valueOf(e.getMessage()), false);
        } catch (IllegalArgumentException e) {
            mistakes.add(file + ":" + line + ": " + variable + ": " + e.getMessage());
        }
        return Optional.empty();
    }

    private void leave(String variable, String cause, boolean plain) {
        unset.add(new Unset(variable, file + ":" + line + ": " + variable + " " + cause, offset, plain));
    }

    private void pass(String token, boolean opensBlock) {
        boolean lineEnd = token.startsWith("\r") || token.equals("\n");
        line += lineEnd ? 1 : 0;
        region = switch (region) {
            case DOUBLE_QUOTED -> token.equals("\"") ? Region.CODE : region;
            case SINGLE_QUOTED -> token.equals("'") ? Region.CODE : region;
            case LINE_COMMENT -> lineEnd ? Region.CODE : region;
            case BLOCK_COMMENT -> token.equals("*/") ? Region.CODE : region;
            case CODE ->
                switch (token) {
                    case "\"" -> Region.DOUBLE_QUOTED;
                    case "'" -> Region.SINGLE_QUOTED;
                    case "/" -> opensBlock ? Region.BLOCK_COMMENT : Region.LINE_COMMENT;
                    default -> region;
                };
        };
    }
}
