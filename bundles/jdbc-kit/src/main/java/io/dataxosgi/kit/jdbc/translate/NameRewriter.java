package io.dataxosgi.kit.jdbc.translate;

import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.sql.SqlToken;
import io.dataxosgi.kit.jdbc.sql.SqlTokens;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Puts the new names of tables and schemas into statements of the source's own dialect. */
final class NameRewriter {
    private final Conversion conversion;
    private final Renaming renaming;
    private final Map<ObjectName, ObjectName> moved = new HashMap<>();
    private final Map<String, String> renamed = new HashMap<>();
    private final Set<ObjectName> objects = new HashSet<>();
    private final Set<String> relations = new HashSet<>();

    /** Whether an old name stands where it may be a column's or a table's. */
    private boolean doubtful;

    NameRewriter(Conversion conversion) {
        this.conversion = conversion;
        this.renaming = conversion.renaming();
        for (Definition object : conversion.source().definitions()) {
            ObjectName old = object.name();
            objects.add(old.sibling(old.bare()));
            if (object.isRelation()) {
                relations.add(old.name());
                moved.put(old, renaming.relation(old));
                if (!renaming.relation(old).name().equals(old.name())) {
                    renamed.put(
                            renaming.source().folded(old.name()),
                            renaming.relation(old).name());
                }
            }
        }
    }

    /** Empty if it cannot be told what an old name in a view, a trigger or a routine stands for. */
    Optional<List<String>> rewrite(Definition object) {
        doubtful = false;
        List<String> statements =
                object.statements().stream().map(this::rewrite).toList();
        boolean code = object.kind().matches(".*view|trigger|function|procedure");
        return code && doubtful ? Optional.empty() : Optional.of(statements);
    }

    String rewrite(String statement) {
        if (renaming.changesNothing()) {
            return statement;
        }
        SqlTokens sql = new SqlTokens(statement, renaming.source().family());
        StringBuilder text = new StringBuilder();
        int copied = 0;
        while (sql.hasNext()) {
            int start = sql.peek().start();
            Optional<String> replacement = replacement(sql);
            if (replacement.isPresent()) {
                text.append(statement, copied, start).append(replacement.get());
                copied = sql.peek(-1).end();
            }
        }
        return text.append(statement, copied, statement.length()).toString();
    }

    /** Passes one or more tokens. */
    private Optional<String> replacement(SqlTokens sql) {
        SqlToken before = sql.peek(-1);
        SqlToken token = sql.next();
        if (token.type() == SqlToken.Type.BODY) {
            String tag = sql.sql().substring(token.start(), sql.sql().indexOf('$', token.start() + 1) + 1);
            return Optional.of(tag + rewrite(token.value()) + tag);
        }
        if (token.type() == SqlToken.Type.TEXT
                && sql.peek().is("::")
                && sql.peek(1).is("regclass")) {
            return Optional.of(conversion.ddl().literal(rewrite(token.value())));
        }
        if (!token.isName() || before.is(".")) {
            return Optional.empty();
        }
        if (before.is("SCHEMA") && renaming.source().hasSchemas()) {
            return Optional.of(conversion.quote(renaming.schema(token.value())));
        }
        return qualified(token, sql).or(() -> unqualified(token, sql));
    }

    private Optional<String> qualified(SqlToken first, SqlTokens sql) {
        if (!sql.peek().is(".") || !sql.peek(1).isName()) {
            return Optional.empty();
        }
        boolean ofDatabase = !renaming.source().hasSchemas()
                && first.value().equals(renaming.source().database());
        ObjectName old =
                new ObjectName(ofDatabase ? "" : first.value(), sql.peek(1).value());
        ObjectName name = moved.getOrDefault(old, renaming.other(old));
        // Within one database, what is not carried stays where it is, as an extension's types do.
        boolean movesAll = renaming.source().hasSchemas()
                && (!renaming.source().identity().equals(renaming.target().identity())
                        || sql.peek(-2).is("NAME"));
        // A table may have the name of its schema.
        boolean known = objects.contains(old) || (movesAll && !relations.contains(first.value()));
        if (!known || (name.equals(old) && !ofDatabase)) {
            return Optional.empty();
        }
        sql.next();
        sql.next();
        return Optional.of(conversion.sql(name));
    }

    private Optional<String> unqualified(SqlToken token, SqlTokens sql) {
        String name = renamed.get(renaming.source().folded(token.value()));
        if (name == null) {
            return Optional.empty();
        }
        int back = -2;
        while (sql.peek(back).is("(")) {
            back--;
        }
        SqlToken before = sql.peek(back);
        int place = sql.position() + back;
        boolean firstOn = before.is("ON")
                && IntStream.range(0, place).noneMatch(at -> sql.at(at).is("ON", "SELECT", "BEGIN"));
        if (sql.peek().is(".")
                || firstOn
                || before.is(
                        "FROM",
                        "JOIN",
                        "INTO",
                        "UPDATE",
                        "TABLE",
                        "REFERENCES",
                        "EXISTS",
                        "VIEW",
                        "SEQUENCE",
                        "SETVAL")) {
            return Optional.of(conversion.quote(name));
        }
        doubtful |= !before.is("AS");
        return Optional.empty();
    }

    /** The statement with the first name of some value replaced that does not start it. */
    static String renameOnce(SqlTokens sql, String old, String quoted) {
        return IntStream.range(1, sql.size())
                .filter(at -> sql.at(at).isName()
                        && sql.at(at).value().equals(old)
                        && !sql.at(at + 1).is("."))
                .filter(at -> sql.at(at - 1).is("INDEX", "CONSTRAINT", "KEY", "EXISTS", ".", "ON"))
                .mapToObj(sql::at)
                .findFirst()
                .map(token -> sql.sql().substring(0, token.start())
                        + quoted
                        + sql.sql().substring(token.end()))
                .orElse(sql.sql());
    }
}
