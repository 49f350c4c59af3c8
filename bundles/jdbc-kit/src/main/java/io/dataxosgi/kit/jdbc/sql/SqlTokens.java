package io.dataxosgi.kit.jdbc.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A statement that a server has printed or accepted, as tokens without comments, and a position among them. */
public final class SqlTokens {
    private static final Pattern PLAIN = Pattern.compile("(?<skipped>\\s++|--[^\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z))"
            + "|(?<number>(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?(?!\\w))"
            + "|(?<dollars>\\$(?:[A-Za-z_]\\w*+)?\\$)|(?<word>[\\w[^\\x00-\\x7f]][\\w$[^\\x00-\\x7f]]*+)"
            + "|::|<=>|<>|[<>=!]=|\\|\\||!?~~?\\*?|->>?|(?s:.)");

    private final String sql;
    private final SqlFamily family;
    private final List<SqlToken> tokens = new ArrayList<>();
    private int position;

    public SqlTokens(String sql, SqlFamily family) {
        this.sql = sql;
        this.family = family;
        Matcher plain = PLAIN.matcher(sql);
        for (int at = 0; at < sql.length(); ) {
            at = scan(at, plain);
        }
    }

    private int scan(int at, Matcher plain) {
        char first = sql.charAt(at);
        if (first == '\'') {
            return quoted(at, at, '\'', SqlToken.Type.TEXT, family == SqlFamily.MYSQL);
        }
        if (family == SqlFamily.STANDARD && sql.regionMatches(true, at, "e'", 0, 2)) {
            return quoted(at, at + 1, '\'', SqlToken.Type.TEXT, true);
        }
        if (first == '"' || first == '`' || (first == '[' && family == SqlFamily.SQLITE)) {
            return quoted(at, at, first == '[' ? ']' : first, SqlToken.Type.NAME, false);
        }
        plain.region(at, sql.length()).lookingAt();
        int close = plain.group("dollars") == null ? -1 : sql.indexOf(plain.group(), plain.end());
        if (close >= 0) {
            int end = close + plain.group().length();
            tokens.add(new SqlToken(SqlToken.Type.BODY, sql.substring(plain.end(), close), at, end));
            return end;
        }
        if (plain.group("skipped") == null) {
            SqlToken.Type type = plain.group("number") != null
                    ? SqlToken.Type.NUMBER
                    : plain.group("word") != null ? SqlToken.Type.WORD : SqlToken.Type.SYMBOL;
            tokens.add(new SqlToken(type, plain.group(), at, plain.end()));
        }
        return plain.end();
    }

    private int quoted(int start, int opening, char quote, SqlToken.Type type, boolean escapes) {
        StringBuilder value = new StringBuilder();
        int at = opening + 1;
        for (; at < sql.length(); at++) {
            char next = sql.charAt(at);
            if (next == '\\' && escapes && at + 1 < sql.length()) {
                int known = "0bnrtZ".indexOf(sql.charAt(++at));
                value.append(known >= 0 ? "\0\b\n\r\t\032".charAt(known) : sql.charAt(at));
            } else if (next != quote || (at + 1 < sql.length() && sql.charAt(at + 1) == quote && at++ > 0)) {
                value.append(next);
            } else {
                break;
            }
        }
        int end = Math.min(sql.length(), at + 1);
        tokens.add(new SqlToken(type, value.toString(), start, end));
        return end;
    }

    public SqlFamily family() {
        return family;
    }

    public int size() {
        return tokens.size();
    }

    /** Outside the statement, each is of the type {@code END}. */
    public SqlToken at(int index) {
        return index >= 0 && index < tokens.size()
                ? tokens.get(index)
                : new SqlToken(SqlToken.Type.END, "", sql.length(), sql.length());
    }

    public int position() {
        return position;
    }

    public SqlToken peek(int ahead) {
        return at(position + ahead);
    }

    public SqlToken peek() {
        return peek(0);
    }

    public SqlToken next() {
        return at(position++);
    }

    public boolean hasNext() {
        return position < tokens.size();
    }

    /** Passes a run of keywords or symbols, if all of it is next. */
    public boolean accept(String... run) {
        boolean there =
                IntStream.range(0, run.length).allMatch(ahead -> peek(ahead).is(run[ahead]));
        position += there ? run.length : 0;
        return there;
    }

    /** Passes the next token, or all up to the parenthesis that closes it. */
    public void skip() {
        int depth = 0;
        do {
            SqlToken token = next();
            depth += token.is("(", "[") ? 1 : token.is(")", "]") ? -1 : 0;
        } while (depth > 0 && hasNext());
    }

    /** Passes parentheses, and gives the SQL within them. */
    public String group() {
        int start = peek().end();
        skip();
        return sql.substring(start, Math.max(start, peek(-1).start()));
    }

    /** Passes all up to one of some keywords or symbols outside parentheses, and gives its SQL. */
    public String upTo(String... ends) {
        int first = position;
        while (hasNext() && !peek().is(ends)) {
            skip();
        }
        return since(first);
    }

    /** The SQL from an earlier position up to this one. */
    public String since(int first) {
        return first >= position ? "" : sql.substring(at(first).start(), peek(-1).end());
    }

    /** Passes parentheses, and gives the items that commas part within them. */
    public List<SqlTokens> items() {
        SqlTokens all = new SqlTokens(group(), family);
        List<SqlTokens> items = new ArrayList<>();
        do {
            items.add(new SqlTokens(all.upTo(","), family));
        } while (all.accept(","));
        return items;
    }

    /** Passes a name, and gives its parts. */
    public List<String> name() {
        List<String> parts = new ArrayList<>();
        do {
            parts.add(next().value());
        } while (accept("."));
        return parts;
    }

    public String sql() {
        return sql;
    }
}
