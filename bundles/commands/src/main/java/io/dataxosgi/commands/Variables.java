package io.dataxosgi.commands;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text of {@code -p}. Words part and quotes go as in a POSIX shell, but nothing is expanded or run. */
final class Variables {
    private static final Pattern DEFINITION = Pattern.compile("-D([^=]+)=?(.*)", Pattern.DOTALL);

    private Variables() {}

    /** The last definition of a name wins. Messages quote no word, since it may be part of a password. */
    static Map<String, String> parse(List<String> texts) throws MisuseException {
        Map<String, String> variables = new HashMap<>();
        for (String text : texts) {
            List<String> words = words(text);
            for (int i = 0; i < words.size(); i++) {
                Matcher definition = DEFINITION.matcher(words.get(i));
                if (!definition.matches()) {
                    throw new MisuseException("word " + (i + 1)
                            + " of -p is not like -Dname=value; quote a value that has spaces: -p \"-Dname='a b'\"");
                }
                variables.put(definition.group(1), definition.group(2));
            }
        }
        return variables;
    }

    private static List<String> words(String text) throws MisuseException {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\' && i + 1 < text.length() && escapes(text.charAt(i + 1), quote)) {
                char escaped = text.charAt(++i);
                word.append(escaped == '\n' ? "" : escaped);
            } else if (quote == 0 && (c == '\'' || c == '"')) {
                quote = c;
            } else if (quote != 0 && c == quote) {
                quote = 0;
            } else if (quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
                words.add(word.toString());
                word.setLength(0);
            } else {
                word.append(c);
            }
        }
        if (quote != 0) {
            throw new MisuseException("a " + quote + " in -p is never closed; close it, or write it as \\" + quote);
        }
        words.add(word.toString());
        words.removeIf(String::isEmpty);
        return words;
    }

    private static boolean escapes(char next, char quote) {
        return quote == 0 || (quote == '"' && "$`\"\\\n".indexOf(next) >= 0);
    }
}
