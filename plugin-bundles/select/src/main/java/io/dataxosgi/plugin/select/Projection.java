package io.dataxosgi.plugin.select;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.LoadContext;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.EditableRow;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.SelectItem;
import org.jspecify.annotations.Nullable;

/** A job's {@code columns} and {@code where}, compiled for the rows of one table. */
final class Projection implements Transformer.Step {
    private static final int LONGEST = 20_000;
    private static final int DEEPEST = 20;

    private final Config config;
    private final Context context;
    private final Optional<Schema> before;
    private final Scope scope;
    private final List<Schema.Column> columns = new ArrayList<>();
    private final List<Term> terms = new ArrayList<>();
    private final Optional<Term> condition;

    /** The columns that are computed, and where each column of the result stands once they are appended to the row. */
    private final int[] computed;

    private final int[] order;
    private final @Nullable Object[] values;
    private final int width;

    /** Fails at the first mistake. With no schema it finds those that do not depend on one. */
    Projection(Config config, Optional<Schema> before, Context context) {
        this.config = config;
        this.context = context;
        this.before = before;
        this.scope = new Scope(
                before,
                config.find(Select.KEY).filter(not(String::isEmpty)),
                context instanceof LoadContext load ? load.loadTime() : Instant.EPOCH);
        List<String> entries = config.get(Select.COLUMNS);
        for (int index = 0; index < entries.size(); index++) {
            parse(config.place(Select.COLUMNS) + "[" + index + "]", entries.get(index), item -> {
                add(item);
                return item;
            });
        }
        condition = config.find(Select.WHERE)
                .filter(not(String::isBlank))
                .map(text -> parse(config.place(Select.WHERE), text, item -> {
                    if (item.getAlias() != null) {
                        throw new MistakeException(item.getAlias().getName() + " is not expected there");
                    }
                    return compiler("where").condition(item.getExpression());
                }));
        width = scope.names().size();
        computed = IntStream.range(0, terms.size())
                .filter(index -> terms.get(index).column() < 0)
                .toArray();
        order = IntStream.range(0, terms.size())
                .map(index -> terms.get(index).column() < 0
                        ? width + Arrays.binarySearch(computed, index)
                        : terms.get(index).column())
                .toArray();
        values = new Object[computed.length];
    }

    private static <T> T parse(String place, String text, Function<SelectItem<?>, T> compile) {
        try {
            if (text.isBlank() || text.length() > LONGEST || CCJSqlParserUtil.getNestingDepth(text) > DEEPEST) {
                throw new MistakeException("an expression has 1 to " + LONGEST + " characters, and at most " + DEEPEST
                        + " levels of parentheses");
            }
            // A word alone is a name, also if SQL has a use for it.
            if (text.strip().matches("(?i)(?!(null|true|false|current_(date|timestamp))$)[\\p{L}_][\\p{L}\\d_]*")) {
                return compile.apply(new SelectItem<>(new Column(text.strip())));
            }

            // With the complex grammar, the time doubles with each level.
            CCJSqlParser parser = CCJSqlParserUtil.newParser(text)
                    .withAllowComplexParsing(CCJSqlParserUtil.getNestingDepth(text) < DEEPEST / 2);
            SelectItem<?> item = parser.SelectItem();
            if (parser.getToken(1).kind != CCJSqlParserConstants.EOF) {
                throw new MistakeException(parser.getToken(1).image + " is not expected at character "
                        + parser.getToken(1).beginColumn + "; give one expression for each entry");
            }
            return compile.apply(item);
        } catch (ParseException | TokenMgrException e) {
            throw new JobException(
                    place + ": " + text + " is no SQL expression: "
                            + String.valueOf(e.getMessage())
                                    .replaceFirst("(?s),? in lexical state.*|\\s*Was expecting.*", "")
                                    .replaceAll("\\s+", " ")
                            + "; a name that is a word of SQL needs double quotes",
                    e);
        } catch (MistakeException e) {
            throw new JobException(place + ": in " + text + ": " + e.getMessage(), e);
        }
    }

    private ExpressionCompiler compiler(String name) {
        return new ExpressionCompiler(scope, new Casts(context, context.rounding(terms.size(), name)));
    }

    private void add(SelectItem<?> item) {
        Expression expression = item.getExpression();
        if (expression instanceof AllColumns all && !(all instanceof AllTableColumns)) {
            addAll(all);
        } else if (item.getAlias() != null) {
            add(Scope.unquoted(item.getAlias().getName()), expression);
        } else if (expression instanceof Column column) {
            add(before.isEmpty() ? "" : scope.names().get(scope.indexOf(column.getColumnName())), expression);
        } else {
            throw new MistakeException("it has no name; end it with AS and one");
        }
    }

    private void addAll(AllColumns all) {
        if (before.isEmpty()) {
            return;
        }
        Map<Integer, Expression> replaced = new HashMap<>();
        for (SelectItem<?> item : requireNonNullElse(all.getReplaceExpressions(), List.<SelectItem<?>>of())) {
            if (item.getAlias() == null) {
                throw new MistakeException(item + " replaces no column; end it with AS and the name of one");
            }
            replaced.put(scope.indexOf(item.getAlias().getName()), item.getExpression());
        }
        Set<Integer> left = all.getExceptColumns() == null
                ? Set.of()
                : all.getExceptColumns().stream()
                        .map(column -> scope.indexOf(column.getColumnName()))
                        .collect(toSet());
        List<String> names = scope.names();
        for (int index = 0; index < names.size(); index++) {
            if (replaced.containsKey(index)) {
                add(names.get(index), replaced.get(index));
            } else if (!left.contains(index)) {
                add(names.get(index), scope.column(index), false);
            }
        }
    }

    private void add(String name, Expression expression) {
        add(name, compiler(name).compile(expression), scope.takeTimed());
    }

    private void add(String name, Term term, boolean timed) {
        if (!name.isEmpty() && columns.stream().anyMatch(column -> column.name().equals(name))) {
            throw new MistakeException("there would be two columns named " + name
                    + "; to change one of *, write * REPLACE (... AS " + name + ")");
        }
        Schema.Column type = term.type();
        columns.add(new Schema.Column(
                name,
                type.kind() == Kind.NULL ? Kind.TEXT : type.kind(),
                type.size(),
                type.scale(),
                type.nullable(),
                timed ? Schema.Column.OF_THE_LOAD : type.type()));
        terms.add(term);
    }

    /** The key stays if all of its columns do, under whatever names. */
    Schema after() {
        Schema source = before.orElseThrow();
        if (columns.isEmpty()) {
            throw config.error(Select.COLUMNS, "no column is left");
        }
        List<Integer> kept = terms.stream().map(Term::column).toList();
        List<Integer> key = source.key().stream()
                .map(name -> kept.indexOf(scope.names().indexOf(name)))
                .toList();
        return new Schema(
                source.table(),
                source.name(),
                columns,
                key.contains(-1)
                        ? List.of()
                        : key.stream().map(index -> columns.get(index).name()).toList());
    }

    @Override
    public boolean apply(EditableRow row) {
        if (row.width() != width) {
            throw new DataException(
                    "wrong number of columns", "the row has " + row.width() + ", but select expects " + width);
        }
        int index = -1;
        try {
            if (condition.isPresent()
                    && !Objects.equals(condition.get().evaluation().of(row), true)) {
                return false;
            }
            for (index = 0; index < computed.length; index++) {
                values[index] = terms.get(computed[index]).evaluation().of(row);
            }
        } catch (ArithmeticException | DateTimeException e) {
            throw new DataException(
                    "cannot be computed",
                    (index < 0 ? "where" : columns.get(computed[index]).name()) + ": " + e.getMessage());
        }
        for (index = 0; index < computed.length; index++) {
            row.set(width + index, values[index]);
        }
        row.keep(order);
        return true;
    }
}
