package io.dataxosgi.kit.jdbc.translate;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.kit.jdbc.sql.SqlToken;
import io.dataxosgi.kit.jdbc.sql.SqlTokens;
import io.dataxosgi.kit.jdbc.translate.TableDesign.Check;
import io.dataxosgi.kit.jdbc.translate.TableDesign.Index;
import io.dataxosgi.kit.jdbc.translate.TableDesign.Part;
import io.dataxosgi.kit.jdbc.translate.TableDesign.Reference;
import io.dataxosgi.kit.jdbc.translate.TableDesign.Role;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads a table's design from statements that a server has printed or accepted, so it need not find their faults. */
final class DdlParser {
    private static final String[] AFTER_TYPE = {
        "CONSTRAINT",
        "PRIMARY",
        "NOT",
        "NULL",
        "UNIQUE",
        "CHECK",
        "DEFAULT",
        "COLLATE",
        "REFERENCES",
        "GENERATED",
        "AS",
        "AUTO_INCREMENT",
        "COMMENT",
        "ON",
        "INVISIBLE"
    };

    private final TableDesign table;
    private final SqlFamily family;

    DdlParser(TableDesign table, SqlFamily family) {
        this.table = table;
        this.family = family;
    }

    /** Takes a {@code CREATE TABLE}, a {@code CREATE INDEX}, or an {@code ALTER TABLE} that adds an index or a constraint. */
    void add(String statement) {
        SqlTokens sql = new SqlTokens(statement, family);
        if (sql.accept("ALTER", "TABLE")) {
            sql.accept("ONLY");
            sql.name();
            sql.accept("ADD");
            addConstraint(sql);
        } else if (sql.accept("CREATE", "INDEX")) {
            addIndex(sql, Role.INDEX);
        } else if (sql.accept("CREATE", "UNIQUE", "INDEX")) {
            addIndex(sql, Role.UNIQUE_INDEX);
        } else {
            sql.upTo("(");
            List<SqlTokens> items =
                    sql.items().stream().filter(SqlTokens::hasNext).toList();
            items.stream().filter(item -> !isConstraint(item)).forEach(this::addColumn);
            for (SqlTokens item : items) {
                // SQLite needs no comma between two.
                while (item.hasNext() && isConstraint(item)) {
                    addConstraint(item);
                }
            }
            addOptions(sql);
        }
    }

    /** A statement that creates a table, with another type for a column. Any other statement stays as it is. */
    static String withType(SqlTokens sql, String column, String type) {
        if (!sql.accept("CREATE")) {
            return sql.sql();
        }
        sql.upTo("(");
        while (sql.next().is("(", ",")) {
            if (sql.peek().value().equals(column)
                    && !sql.peek().is("CONSTRAINT", "PRIMARY", "UNIQUE", "CHECK", "FOREIGN")) {
                int start = sql.next().end();
                while (sql.hasNext()
                        && !sql.peek().is(AFTER_TYPE)
                        && !sql.peek().is(",", ")")) {
                    sql.skip();
                }
                return sql.sql().substring(0, start) + " " + type
                        + sql.sql().substring(sql.peek(-1).end());
            }
            sql.upTo(",", ")");
        }
        return sql.sql();
    }

    private boolean isConstraint(SqlTokens item) {
        return item.peek().is("CONSTRAINT", "PRIMARY", "UNIQUE", "CHECK", "FOREIGN")
                || (family == SqlFamily.MYSQL && item.peek().type() == SqlToken.Type.WORD);
    }

    private void addOptions(SqlTokens sql) {
        boolean rowNumbers = family == SqlFamily.SQLITE;
        while (sql.hasNext()) {
            if (sql.accept("AUTO_INCREMENT", "=")) {
                table.nextNumber = new BigInteger(sql.next().value());
            } else if (sql.accept("COMMENT", "=")) {
                table.comment = sql.next().value();
            } else if (sql.accept("CHARSET", "=")) {
                table.collation = collationOf(sql.next().value());
            } else if (sql.accept("COLLATE", "=")) {
                table.collation = sql.next().value();
            } else if (sql.accept("WITHOUT", "ROWID")) {
                rowNumbers = false;
            } else {
                sql.skip();
            }
        }
        if (rowNumbers && table.primaryKey().size() == 1) {
            table.column(table.primaryKey().get(0))
                    .ifPresent(key -> key.numbered = key.type.equalsIgnoreCase("integer"));
        }
    }

    private static String collationOf(String characterSet) {
        return characterSet + "_general_ci";
    }

    private void addColumn(SqlTokens sql) {
        ColumnDesign column = new ColumnDesign(sql.next().value());
        table.columns.add(column);
        int start = sql.position();
        if (sql.peek().is("ENUM", "SET") && sql.peek(1).is("(")) {
            sql.next();
            column.members = sql.items().stream()
                    .filter(SqlTokens::hasNext)
                    .map(member -> member.next().value())
                    .toList();
            column.type = sql.since(start);
            column.enumName = sql.accept("NAMED") ? sql.next().value() : "";
        } else {
            while (sql.hasNext()
                    && !sql.peek().is(AFTER_TYPE)
                    && !(sql.peek().is("CHARACTER") && sql.peek(1).is("SET"))) {
                sql.skip();
            }
            column.type = sql.since(start);
        }
        while (sql.hasNext()) {
            addAttribute(sql, column);
        }
    }

    private void addAttribute(SqlTokens sql, ColumnDesign column) {
        String name = sql.accept("CONSTRAINT") ? sql.next().value() : "";
        List<Part> alone = List.of(new Part(column.name, "", 0, false));
        if (sql.accept("NOT", "NULL")) {
            column.required = true;
        } else if (sql.accept("PRIMARY", "KEY")) {
            table.indexes.add(new Index(name, Role.PRIMARY_KEY, alone, "", ""));
        } else if (sql.accept("UNIQUE")) {
            table.indexes.add(new Index(name, Role.UNIQUE_KEY, alone, "", ""));
        } else if (sql.accept("CHECK")) {
            table.checks.add(new Check(name, sql.group(), column.name, true));
        } else if (sql.accept("DEFAULT")) {
            int start = sql.position();
            sql.skip();
            sql.upTo(AFTER_TYPE);
            column.defaultValue = sql.since(start).equalsIgnoreCase("NULL") ? "" : sql.since(start);
        } else if (sql.accept("REFERENCES")) {
            addReference(sql, name, List.of(column.name));
        } else if (sql.accept("AS")) {
            column.generated = sql.group();
            column.stored = sql.peek().is("STORED", "PERSISTENT");
        } else if (sql.accept("ON", "UPDATE")) {
            column.touchedOnUpdate = true;
        } else if (sql.accept("ON", "CONFLICT")) {
            addConflictClause(sql);
        } else if (sql.accept("AUTO_INCREMENT")) {
            column.numbered = true;
        } else if (sql.accept("COMMENT")) {
            column.comment = sql.next().value();
        } else if (sql.accept("CHARACTER", "SET")) {
            column.collation = collationOf(sql.next().value());
        } else if (sql.accept("COLLATE")) {
            column.collation = sql.next().value();
        } else {
            sql.skip();
        }
    }

    private void addConflictClause(SqlTokens sql) {
        if (sql.peek().is("IGNORE", "REPLACE")) {
            table.others.add("ON CONFLICT " + sql.peek().value());
        }
        sql.next();
    }

    private void addConstraint(SqlTokens sql) {
        int start = sql.position();
        String name = sql.accept("CONSTRAINT") ? sql.next().value() : "";
        if (sql.accept("CHECK")) {
            String condition = sql.group();
            boolean enforced = !sql.sql().endsWith("NOT ENFORCED */") && !sql.accept("NOT", "VALID");
            table.checks.add(new Check(name, condition, "", enforced));
        } else if (sql.accept("FOREIGN", "KEY")) {
            List<String> columns = table.spelling(names(sql));
            sql.accept("REFERENCES");
            addReference(sql, name, columns);
        } else if (sql.peek().is("PRIMARY", "UNIQUE", "KEY", "FULLTEXT", "SPATIAL", "VECTOR")) {
            addKey(sql, name);
        } else {
            sql.upTo();
            table.others.add(sql.since(start));
        }
        if (sql.accept("ON", "CONFLICT")) {
            addConflictClause(sql);
        }
    }

    private void addKey(SqlTokens sql, String constraint) {
        SqlToken first = sql.next();
        Role role = first.is("PRIMARY") ? Role.PRIMARY_KEY : first.is("UNIQUE") ? Role.UNIQUE_KEY : Role.INDEX;
        sql.accept("KEY");
        String peculiarity = sql.accept("NULLS", "NOT", "DISTINCT")
                ? "NULLS NOT DISTINCT"
                : role == Role.INDEX && !first.is("KEY") ? first.value() : "";
        String name = sql.peek().type() == SqlToken.Type.NAME ? sql.next().value() : constraint;
        sql.upTo("(");
        List<Part> parts = parts(sql);
        table.indexes.add(new Index(name, role, parts, "", peculiarity));
    }

    private void addIndex(SqlTokens sql, Role role) {
        sql.accept("IF", "NOT", "EXISTS");
        String name = ObjectName.of(sql.name()).name();
        sql.upTo("USING", "(");
        String method = sql.accept("USING") ? sql.next().value() : "btree";
        List<Part> parts = parts(sql);
        String peculiarity = sql.upTo("WHERE").contains("NULLS NOT DISTINCT")
                ? "NULLS NOT DISTINCT"
                : method.matches("btree|hash|brin") ? "" : method;
        table.indexes.add(new Index(name, role, parts, sql.accept("WHERE") ? sql.upTo() : "", peculiarity));
    }

    private List<Part> parts(SqlTokens sql) {
        List<Part> parts = new ArrayList<>();
        for (SqlTokens item : sql.items()) {
            Optional<ColumnDesign> column = item.peek().type() == SqlToken.Type.SYMBOL
                    ? Optional.empty()
                    : table.column(item.peek().value());
            boolean prefixed = family == SqlFamily.MYSQL && item.peek(1).is("(");
            boolean plain = column.isPresent()
                    && (prefixed
                            || item.peek(1).type() == SqlToken.Type.END
                            || (family == SqlFamily.STANDARD
                                    ? item.peek(1).isName()
                                    : item.peek(1).is("ASC", "DESC", "AUTOINCREMENT")));
            String expression = item.upTo("ASC", "DESC", "NULLS");
            parts.add(
                    plain
                            ? new Part(
                                    column.get().name,
                                    "",
                                    prefixed ? Integer.parseInt(item.at(2).value()) : 0,
                                    item.peek().is("DESC"))
                            : new Part("", expression, 0, item.peek().is("DESC")));
        }
        return parts;
    }

    private static List<String> names(SqlTokens sql) {
        return sql.items().stream().map(item -> item.next().value()).toList();
    }

    private void addReference(SqlTokens sql, String name, List<String> columns) {
        ObjectName parent = ObjectName.of(sql.name());
        List<String> parentColumns = sql.peek().is("(") ? names(sql) : List.of();
        List<String> clauses = new ArrayList<>();
        while (true) {
            int start = sql.position();
            if (sql.accept("ON", "DELETE") || sql.accept("ON", "UPDATE")) {
                if (sql.next().is("SET", "NO")) {
                    sql.next();
                }
                if (sql.peek().is("(")) {
                    sql.skip();
                }
            } else if (sql.accept("MATCH") || sql.accept("INITIALLY")) {
                sql.next();
            } else if (!sql.accept("DEFERRABLE") && !sql.accept("NOT", "DEFERRABLE") && !sql.accept("NOT", "VALID")) {
                break;
            }
            clauses.add(IntStream.range(start, sql.position())
                    .mapToObj(at -> sql.at(at).value().toUpperCase(Locale.ROOT))
                    .collect(joining(" ")));
        }
        table.foreignKeys.add(new Reference(name, columns, parent, parentColumns, clauses));
    }
}
