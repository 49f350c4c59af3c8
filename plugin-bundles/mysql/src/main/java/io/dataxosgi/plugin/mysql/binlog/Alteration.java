package io.dataxosgi.plugin.mysql.binlog;

import io.dataxosgi.kit.jdbc.changes.TableFacts;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.kit.jdbc.sql.SqlToken;
import io.dataxosgi.kit.jdbc.sql.SqlTokens;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** What a statement does to a table's rows, as far as its clauses are among the few that are known to leave them alone. */
final class Alteration {
    private final Map<String, SqlTokens> added = new HashMap<>();
    private final Set<String> modified = new HashSet<>();
    private boolean known = true;
    private boolean changesKeys;
    private boolean addsCascade;
    private boolean dropsConstraint;

    private Alteration() {}

    static Alteration of(String statement) {
        Alteration alteration = new Alteration();
        SqlTokens sql = LoggedStatement.tokens(statement);
        if (sql.accept("ALTER", "TABLE") || sql.accept("ALTER", "ONLINE", "TABLE")) {
            sql.accept("IF", "EXISTS");
            sql.name();
            do {
                alteration.take(new SqlTokens(sql.upTo(","), SqlFamily.MYSQL));
            } while (sql.accept(","));
        } else {
            // One that finds its table there is logged all the same.
            alteration.known = sql.accept("CREATE", "TABLE", "IF", "NOT", "EXISTS");
            alteration.changesKeys = true;
        }
        return alteration;
    }

    /** What a statement has taken from the table that it names, if that is data. */
    static Optional<String> lossBy(String statement) {
        SqlTokens sql = LoggedStatement.tokens(statement);
        if (sql.peek().is("DROP", "RENAME") || sql.accept("CREATE", "OR", "REPLACE")) {
            return Optional.of("was dropped or renamed");
        }
        for (sql.upTo("DROP"); sql.accept("DROP"); sql.upTo("DROP")) {
            if (!sql.peek()
                    .is(
                            "INDEX",
                            "KEY",
                            "FOREIGN",
                            "CONSTRAINT",
                            "CHECK",
                            "PRIMARY",
                            "DEFAULT",
                            "PARTITION",
                            "SYSTEM",
                            "PERIOD")) {
                sql.accept("COLUMN");
                sql.accept("IF", "EXISTS");
                return Optional.of("has lost the column " + sql.next().value() + ", which was dropped");
            }
        }
        return Optional.empty();
    }

    private void take(SqlTokens clause) {
        SqlToken verb = clause.next();
        addsCascade |= has(clause, "REFERENCES") && has(clause, "CASCADE", "SET");
        if (verb.is("ADD", "DROP") && clause.peek().is("UNIQUE", "FOREIGN", "CONSTRAINT")) {
            changesKeys = true;
            dropsConstraint |= verb.is("DROP");
            known &= !has(clause, "PRIMARY");
        } else if (verb.is("ADD", "DROP", "RENAME", "ALTER")
                && clause.peek().is("INDEX", "KEY", "FULLTEXT", "SPATIAL", "CHECK")) {
            known &= !clause.peek(1).value().equalsIgnoreCase("PRIMARY");
        } else if (verb.is("ADD") && clause.accept("PARTITION")) {
            known &= !has(clause, "TABLE");
        } else if (verb.is("ADD", "MODIFY")) {
            clause.accept("COLUMN");
            clause.accept("IF", "NOT", "EXISTS");
            String column = clause.next().value().toLowerCase(Locale.ROOT);
            known &= !has(clause, "AUTO_INCREMENT", "SERIAL", "AS", "PRIMARY", "KEY");
            if (verb.is("ADD")) {
                added.put(column, clause);
            } else {
                modified.add(column);
            }
        } else {
            known &= verb.is(
                            "ALGORITHM",
                            "LOCK",
                            "COMMENT",
                            "AUTO_INCREMENT",
                            "FORCE",
                            "DISABLE",
                            "ENABLE",
                            "ROW_FORMAT")
                    || (verb.is("ALTER") && has(clause, "DEFAULT"))
                    || (verb.is("ENGINE") && has(clause, "InnoDB"));
            known &= !has(clause, "PARTITION", "CONVERT");
        }
    }

    private static boolean has(SqlTokens clause, String... words) {
        return IntStream.range(clause.position(), clause.size())
                .anyMatch(at -> clause.at(at).is(words));
    }

    /** Whether a mirror need not even look at the table. */
    boolean isIrrelevant() {
        return known && !changesKeys && added.isEmpty() && modified.isEmpty();
    }

    /** As {@code ChangeLog.explain}. The catalog must show what this statement does and no more, as it may be ahead of it. */
    Optional<Map<String, Optional<String>>> explain(TableFacts before, TableFacts now) {
        Map<String, Optional<String>> fills = new HashMap<>();
        int widened = 0;
        for (TableFacts.Column column : now.columns()) {
            String name = column.name().toLowerCase(Locale.ROOT);
            Optional<DeclaredType> old = before.column(column.name()).map(DeclaredType::of);
            DeclaredType type = DeclaredType.of(column);
            if (old.isEmpty()) {
                SqlTokens clause = added.get(name);
                Optional<Optional<String>> fill = clause == null ? Optional.empty() : fillOf(clause, type);
                if (fill.isEmpty()) {
                    return Optional.empty();
                }
                fills.put(column.name(), fill.get());
            } else if (!old.get().equals(type)) {
                // A longer binary is filled with zeros.
                if (!modified.contains(name)
                        || !old.get().hasRulesOf(type)
                        || type.base().equals("binary")) {
                    return Optional.empty();
                }
                widened++;
            }
        }
        // The catalog cannot say which cascades held between this statement and now.
        boolean sameCascades = !addsCascade
                && before.cascades().equals(now.cascades())
                && (!dropsConstraint || before.cascades().isEmpty());
        return known && sameCascades && fills.size() == added.size() && widened == modified.size()
                ? Optional.of(fills)
                : Optional.empty();
    }

    /** The value of a new column in the old rows, if its clause spells that as the server will. */
    private static Optional<Optional<String>> fillOf(SqlTokens clause, DeclaredType type) {
        clause.upTo("DEFAULT");
        if (!clause.accept("DEFAULT") || clause.accept("NULL")) {
            return type.nullable() && !has(LoggedStatement.tokens(clause.sql()), "NOT")
                    ? Optional.of(Optional.empty())
                    : Optional.empty();
        }
        String sign = clause.accept("-") ? "-" : "";
        SqlToken token = clause.next();
        boolean constant = (token.type() == SqlToken.Type.NUMBER
                        || token.type() == SqlToken.Type.TEXT
                        || token.is("TRUE", "FALSE"))
                && (!clause.hasNext() || clause.peek().type() == SqlToken.Type.WORD)
                && !clause.sql().contains("\\");
        String value = token.is("TRUE") ? "1" : token.is("FALSE") ? "0" : sign + token.value();
        boolean exact = constant
                && switch (type.base()) {
                    case "tinyint", "smallint", "mediumint", "int", "bigint" -> value.matches("-?\\d+");
                    case "decimal" -> value.matches("-?\\d+(\\.\\d+)?");
                    case "varchar", "text" ->
                        token.type() == SqlToken.Type.TEXT
                                && (type.charset().equals("utf8mb4") || value.matches("\\p{ASCII}*"));
                    case "enum" ->
                        token.type() == SqlToken.Type.TEXT && type.spelling().contains("'" + value + "'");
                    case "date" -> value.matches("[1-9]\\d{3}-\\d\\d-\\d\\d");
                    default -> false;
                };
        if (exact && type.base().equals("decimal")) {
            int scale = Integer.parseInt(type.spelling().replaceFirst(".*,(\\d+)\\).*", "$1"));
            return Optional.of(Optional.of(
                    new BigDecimal(value).setScale(scale, RoundingMode.HALF_UP).toPlainString()));
        }
        return exact ? Optional.of(Optional.of(value)) : Optional.empty();
    }
}
