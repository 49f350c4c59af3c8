package io.dataxosgi.kit.jdbc.translate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl.Feature;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.kit.jdbc.sql.SqlTokens;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One table's DDL in another dialect, with its columns, checks and comments. */
final class TableTranslation implements ExpressionParser.Names {
    private static final Pattern SCALE = Pattern.compile("[^(]*\\(\\s*\\d+\\s*(?:,\\s*(\\d+)\\s*)?\\).*");

    private final Conversion conversion;
    private final SchemaDdl ddl;
    private final TableDesign table;
    private final ColumnTypes types;
    private final Set<ObjectName> sequences;
    private final boolean kin;
    private final TermBuilder terms;
    private final ObjectName name;
    private final String id;
    private final List<Definition> before = new ArrayList<>();
    private final List<Definition> after = new ArrayList<>();
    private final List<String> constraints = new ArrayList<>();
    private final Set<ColumnDesign> mentioned = new HashSet<>();
    private String value = "";
    private Optional<ColumnDesign> numbered = Optional.empty();

    TableTranslation(Conversion conversion, TableDesign table, ColumnTypes types, Set<ObjectName> sequences) {
        this.conversion = conversion;
        this.ddl = conversion.ddl();
        this.table = table;
        this.types = types;
        this.sequences = sequences;
        this.kin = conversion.source().site().family()
                == conversion.renaming().target().family();
        this.terms = new TermBuilder(
                ddl,
                conversion.source().site().family(),
                term -> table.columns.stream()
                        .anyMatch(column -> losesCollation(column)
                                && column.members.isEmpty()
                                && term.sql().contains(conversion.quote(column.name))));
        this.name = conversion.renaming().relation(table.name);
        this.id = Definition.idOf(Definition.TABLE, name);
    }

    List<Definition> definitions() {
        List<String> lines =
                new ArrayList<>(table.columns.stream().map(this::column).toList());
        KeyTranslation keys = new KeyTranslation(conversion, table, types, this::translate);
        lines.addAll(keys.translate(numbered));
        table.checks.forEach(this::addCheck);
        lines.addAll(constraints);
        table.others.forEach(other -> conversion
                .omissions()
                .add(other + " of table " + table.name, "the target has no such constraint", true));
        if (table.columns.stream().anyMatch(this::losesCollation)) {
            conversion
                    .omissions()
                    .remark("keys and queries compare texts exactly, where the source has no regard to case");
        }
        String creation = "CREATE TABLE " + conversion.sql(name) + " (\n  " + String.join(",\n  ", lines) + "\n)"
                + ddl.tableOptions(kin ? table.collation : "")
                + comment("TABLE " + conversion.sql(name), "", table.comment);
        before.add(new Definition(Definition.TABLE, name, Stage.TABLES, creation)
                .needing(before.stream().map(Definition::id).toList()));
        return Stream.of(
                        before.stream(),
                        Stream.concat(keys.later().stream(), after.stream())
                                .map(part -> part.owner().isEmpty() && !part.is("function") ? part.partOf(id) : part))
                .flatMap(each -> each)
                .toList();
    }

    private boolean losesCollation(ColumnDesign column) {
        return !kin
                && types.of(column).kind() == Kind.TEXT
                && (column.collation.isEmpty() ? table.collation : column.collation).matches("(?i).*_ci|nocase");
    }

    private String column(ColumnDesign column) {
        ColumnTypes.Chosen type = types.of(column);
        String quoted = conversion.quote(column.name);
        if (!ddl.keeps(column.name)) {
            throw new JobException("the target would cut the name of column " + table.name + "." + column.name
                    + "; rename it in the source, or leave its table out with --exclude");
        }
        String declared =
                type.sql().isEmpty() && ddl.has(Feature.ENUM_TYPES) ? enumType(types.rootOf(column)) : type.sql();
        boolean zero = column.defaultValue.startsWith("'0000-00-00") && Term.isTemporal(type.kind());
        boolean takesNull = type.given() && declared.matches("(?is).*(?<!NOT) NULL");
        boolean required = ((column.required && !zero) || table.primaryKey().contains(column.name)) && !takesNull;

        if (zero) {
            conversion
                    .omissions()
                    .retyped(
                            table.name + "." + column.name,
                            declared + ", it has NULL for the zero date, also as its default");
        }

        if (!kin
                && !column.numbered
                && column.type.contains(" unsigned")
                && Term.isNumber(type.kind())
                && ddl.has(Feature.CHECKS)) {
            constraints.add("CHECK (" + quoted + " >= 0)");
        }
        if (!type.given()
                && !type.sql().isEmpty()
                && !column.members.isEmpty()
                && !declared.matches("(?s)(enum|set)\\(.*")) {
            restrictToMembers(column, quoted);
        }
        Optional<String> generated = column.generated.isEmpty()
                ? Optional.empty()
                : attempt("the expression of column " + table.name + "." + column.name, column.generated, () -> {
                    mentioned.clear();
                    String sql = stored(terms.as(translate(column.generated), type.kind()), column);
                    refuseAutomaticValues();
                    return sql;
                });
        String text = (quoted + " " + declared).strip();
        if (generated.isPresent()) {
            if (required && ddl.has(Feature.CHECKS)) {
                // MariaDB takes no NOT NULL here.
                constraints.add("CHECK (" + quoted + " IS NOT NULL)");
            }
            text += " GENERATED ALWAYS AS (" + generated.get() + ")"
                    + (column.stored || !ddl.has(Feature.VIRTUAL_COLUMNS) ? " STORED" : " VIRTUAL");
        } else {
            text += (required
                            ? " NOT NULL"
                            : declared.startsWith("timestamp") && ddl.hasOnUpdate() && !takesNull ? " NULL" : "")
                    + (column.numbered ? identity(column, declared) : zero ? "" : defaultOf(column, declared))
                    + onUpdate(column, declared);
        }
        return text + comment("COLUMN " + conversion.sql(name) + "." + quoted, column.name, column.comment);
    }

    /** SQLite keeps all digits of a generated value, where the others round it to the column's type. */
    private String stored(Term value, ColumnDesign column) {
        Matcher scale = SCALE.matcher(column.type);
        boolean scaled = types.of(column).kind() == Kind.DECIMAL && scale.matches();

        if (value.kind() == Kind.LONG
                || !Term.isNumber(value.kind())
                || !(scaled || types.of(column).kind() == Kind.LONG)) {
            return value.sql();
        }

        // Sums keep the scale of their columns, and so do products with a whole number.
        if (terms.source() == SqlFamily.SQLITE
                && (!scaled
                        || column.generated.matches("(?s).*(/|\\d\\.\\d).*")
                        || (column.generated.contains("*")
                                && mentioned.stream()
                                                .filter(each -> types.of(each).kind() != Kind.LONG)
                                                .count()
                                        > 1))) {
            throw new UntranslatableException("the target would round its values, and the source does not");
        }

        return terms.call(
                        "as stored",
                        value.kind(),
                        value,
                        Term.number(scaled ? requireNonNullElse(scale.group(1), "0") : "0"))
                .sql();
    }

    private String enumType(ColumnDesign column) {
        boolean own = table.columns.contains(column);
        ObjectName owner = own ? name : conversion.renaming().relation(types.tableOf(column).name);
        if (column.enumName.isEmpty()) {
            column.enumName = conversion.names().allocate(Definition.INDEX, owner, "", column.name);
        }
        ObjectName type = owner.sibling(column.enumName);
        String members = column.members.stream().map(ddl::literal).collect(joining(", "));
        before.add(new Definition(
                "type", type, Stage.TABLES, "CREATE TYPE " + conversion.sql(type) + " AS ENUM (" + members + ")"));
        return conversion.sql(type);
    }

    private void restrictToMembers(ColumnDesign column, String quoted) {
        List<String> members = column.members.stream().map(ddl::literal).toList();
        Optional<String> condition = column.isSet()
                ? ddl.subset(quoted, members)
                : Optional.of(quoted + " IN (" + String.join(", ", members) + ")");
        if (condition.isPresent() && ddl.has(Feature.CHECKS)) {
            constraints.add("CHECK (" + condition.get() + ")");
        } else {
            conversion
                    .omissions()
                    .add(
                            "the members of column " + table.name + "." + column.name,
                            "the target cannot check them",
                            true);
        }
    }

    private String identity(ColumnDesign column, String type) {
        Optional<String> clause = numbered.isPresent() && !ddl.has(Feature.FREE_IDENTITIES)
                ? Optional.empty()
                : ddl.identity(type, table.primaryKey().equals(List.of(column.name)));
        if (clause.isEmpty()) {
            conversion
                    .omissions()
                    .add(
                            "the numbering of column " + table.name + "." + column.name,
                            "the target cannot number that column",
                            true);
            return "";
        }
        numbered = Optional.of(column);
        after.add(new Definition(
                Definition.SETTING,
                name.sibling("next " + column.name),
                Stage.OTHERS,
                ddl.advance(name, column.name, table.nextNumber)));
        return " " + clause.get();
    }

    private String defaultOf(ColumnDesign column, String type) {
        if (column.defaultValue.isEmpty()) {
            // MySQL fills such a column with its first member.
            boolean implied = !kin
                    && terms.source() == SqlFamily.MYSQL
                    && column.required
                    && ColumnTypes.isEnum(column)
                    && !types.of(column).given();

            return implied ? " DEFAULT " + ddl.literal(column.members.get(0)) : "";
        }

        if (kin
                && column.defaultValue.matches(
                        "b'[01]+'|0x\\p{XDigit}+" + (type.contains("binary") ? "|'\\w*'" : ""))) {
            return " DEFAULT " + column.defaultValue;
        }
        return attempt("the default of column " + table.name + "." + column.name, column.defaultValue, () -> {
                    // A default names no column, and SQLite takes a bare word for a text.
                    SqlTokens word = new SqlTokens(column.defaultValue, terms.source());
                    boolean bare = terms.source() == SqlFamily.SQLITE
                            && word.size() == 1
                            && word.peek().isName()
                            && !word.peek().value().matches("(?i)true|false|current_\\w+");
                    Term term = terms.as(
                            bare ? terms.text(word.peek().value()) : translate(column.defaultValue),
                            types.of(column).kind());
                    String sql = ddl.defaultOf(
                            type,
                            term.constant()
                                    .filter(any -> Term.isNumber(term.kind()))
                                    .orElse(term.sql()),
                            term.constant().isPresent());
                    if (sql.startsWith("(") && !ddl.has(Feature.DEFAULT_EXPRESSIONS) && term.kind() != Kind.NULL) {
                        throw new UntranslatableException("the target takes no such default");
                    }
                    return term.kind() == Kind.NULL ? "" : " DEFAULT " + sql;
                })
                .orElse("");
    }

    private String onUpdate(ColumnDesign column, String type) {
        if (!column.touchedOnUpdate) {
            return "";
        }
        return attempt("ON UPDATE of column " + table.name + "." + column.name, "CURRENT_TIMESTAMP", () -> {
                    String now = terms.now(types.of(column).kind()).sql();
                    if (ddl.hasOnUpdate()) {
                        return " ON UPDATE " + ddl.defaultOf(type, now, false);
                    }
                    after.addAll(ddl.onUpdate(
                            name,
                            column.name,
                            table.columns.stream().map(each -> each.name).toList(),
                            now,
                            conversion.names().allocate(Definition.INDEX, name, "", column.name + "_on_update")));
                    return "";
                })
                .orElse("");
    }

    private String comment(String object, String column, String text) {
        if (!text.isEmpty() && ddl.has(Feature.COMMENT_STATEMENTS)) {
            after.add(new Definition(
                    Definition.COMMENT,
                    name.sibling(column.isEmpty() ? "on all" : "on " + column + " alone"),
                    Stage.OTHERS,
                    "COMMENT ON " + object + " IS " + ddl.literal(text)));
        }
        return text.isEmpty() ? "" : ddl.inlineComment(text);
    }

    private void addCheck(TableDesign.Check check) {
        value = check.value();
        mentioned.clear();
        attempt(("check " + check.name()).strip() + " of table " + table.name, check.condition(), () -> {
                    String condition =
                            terms.as(translate(check.condition()), Kind.BOOLEAN).sql();
                    if (!ddl.has(Feature.CHECKS) || !check.enforced()) {
                        throw new UntranslatableException(
                                check.enforced()
                                        ? "the target enforces no checks"
                                        : "the source's rows need not meet it");
                    }
                    refuseAutomaticValues();
                    String own = conversion
                            .names()
                            .allocate(
                                    "check",
                                    name,
                                    check.name(),
                                    check.value().isEmpty() ? "check" : check.value() + "_check");
                    return "CONSTRAINT " + conversion.quote(own) + " CHECK (" + condition + ")";
                })
                .ifPresent(constraints::add);
        value = "";
    }

    private void refuseAutomaticValues() {
        if (!ddl.checksAutomaticValues() && mentioned.stream().anyMatch(this::isAutomatic)) {
            throw new UntranslatableException(
                    "the target takes no expression of a column that it numbers, or that a foreign key changes");
        }
    }

    private boolean isAutomatic(ColumnDesign column) {
        return column.numbered
                || table.foreignKeys.stream()
                        .anyMatch(key -> key.columns().contains(column.name)
                                && key.clauses().stream()
                                        .anyMatch(clause -> clause.matches(".* SET .*|ON UPDATE CASCADE")));
    }

    private Optional<String> attempt(String what, String original, Supplier<String> translation) {
        try {
            return Optional.of(translation.get());
        } catch (UntranslatableException e) {
            conversion.omissions().add(what + ", " + original.strip(), e.reason(), true);
            return Optional.empty();
        }
    }

    private Term translate(String expression) {
        return ExpressionParser.translate(expression, terms, this);
    }

    @Override
    public Optional<Term> column(String spelt) {
        Optional<ColumnDesign> column = table.column(spelt.equals("VALUE") && !value.isEmpty() ? value : spelt);
        column.ifPresent(mentioned::add);
        return column.map(found -> {
            Term term = new Term(conversion.quote(found.name), types.of(found).kind());

            // PostgreSQL's functions and comparisons do not see the padding.
            return terms.source() == SqlFamily.STANDARD && found.type.startsWith("character(")
                    ? terms.call("rtrim", Kind.TEXT, term)
                    : term;
        });
    }

    @Override
    public Optional<String> sequence(ObjectName used) {
        return Stream.of(used, new ObjectName("", used.name()))
                .filter(sequences::contains)
                .findFirst()
                .map(found -> conversion.sql(conversion.renaming().relation(found)));
    }
}
