package io.dataxosgi.kit.jdbc.guarantee;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.row.Kind;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A row that a task has added, by which a later run sees whether the load's rows were deleted from among others.
 *
 * @param cells only those that every server stores as they are, and can compare
 */
record SampleRow(List<Cell> cells) {
    private static final String KEY = "sample";
    private static final int MOST_CELLS = 32;
    private static final Pattern NUMBER_TYPE = Pattern.compile(".*(int|serial|numeric|decimal|number).*");
    private static final Pattern TEXT_TYPE =
            Pattern.compile("(n?varchar|character varying|text|uuid|uniqueidentifier).*");

    /** Not zero, for which MySQL may make up a key. */
    private static final Pattern NUMBER = Pattern.compile("-?[1-9]\\d{0,19}");

    private static final Pattern TEXT = Pattern.compile("\\S(.{0,100}\\S)?");
    private static final Pattern DAY = Pattern.compile("(19|2\\d)\\d\\d-\\d\\d-\\d\\d");
    private static final Pattern MOMENT = Pattern.compile(DAY + "[ T].*");

    /** By the name of its class, how a value that an insert binds is read from its text. */
    private static final Map<String, Function<String, Object>> FORMS = Map.of(
            "String", text -> text,
            "Long", Long::valueOf,
            "BigDecimal", BigDecimal::new,
            "LocalDate", LocalDate::parse,
            "LocalDateTime", LocalDateTime::parse,
            "OffsetDateTime", OffsetDateTime::parse);

    record Cell(String column, String form, String text) {
        State state() {
            return State.EMPTY.with("column", column).with("form", form).with("text", text);
        }
    }

    /** Takes the values as an insert binds them. */
    static SampleRow of(List<@Nullable Object> values, InsertTarget target, TypeMappings types) {
        List<Cell> cells = new ArrayList<>();
        for (int i = 0; i < values.size() && cells.size() < MOST_CELLS; i++) {
            Column column = target.columns().get(i);
            Object value = values.get(i);
            if (value != null
                    && FORMS.containsKey(value.getClass().getSimpleName())
                    && isKept(value.toString(), column, types.kind(column))) {
                cells.add(new Cell(column.name(), value.getClass().getSimpleName(), value.toString()));
            }
        }
        return new SampleRow(cells);
    }

    private static boolean isKept(String text, Column column, Kind kind) {
        return switch (kind) {
            case LONG, DECIMAL ->
                NUMBER_TYPE.matcher(column.type()).matches()
                        && NUMBER.matcher(text).matches();
            case DATE -> DAY.matcher(text).matches();
            // The job may let a longer fraction be rounded, and a column of milliseconds may keep only some.
            case DATE_TIME, INSTANT ->
                MOMENT.matcher(text).matches()
                        && !text.matches(".*\\.\\d{" + (column.scale() > 3 ? column.scale() : 0) + ",}[1-9].*");
            case TEXT ->
                TEXT_TYPE.matcher(column.type()).matches() && TEXT.matcher(text).matches();
            default -> false;
        };
    }

    static Optional<SampleRow> in(State receipt) {
        if (!receipt.has(KEY)) {
            return Optional.empty();
        }
        return Optional.of(new SampleRow(receipt.list(KEY, State.class).stream()
                .map(cell -> new Cell(cell.text("column"), cell.text("form"), cell.text("text")))
                .toList()));
    }

    State receipt() {
        return State.EMPTY.with(KEY, cells.stream().map(Cell::state).toList());
    }

    /** Goes by the key if it can, as the row's other values may have been changed since. */
    boolean mayBeIn(Session session, Dialect dialect, String table) throws SQLException {
        List<String> key = dialect.catalog().primaryKey(session, table);
        List<Cell> ofKey =
                cells.stream().filter(cell -> key.contains(cell.column())).toList();
        List<Cell> compared = !key.isEmpty() && ofKey.size() == key.size() ? ofKey : cells;
        if (compared.isEmpty()) {
            return true;
        }
        List<String> names =
                compared.stream().map(cell -> session.quote(cell.column())).toList();
        List<Column> columns =
                dialect.catalog().describeTypes(session, Selection.none(String.join(", ", names), table));
        Selection equal = new Selection(
                "1", table, names.stream().map(name -> name + " = ?").toList());
        try (PreparedStatement statement = session.jdbc().prepareStatement(equal.sql())) {
            statement.setMaxRows(1);
            for (int i = 0; i < compared.size(); i++) {
                Cell cell = compared.get(i);
                Object value = requireNonNull(FORMS.get(cell.form())).apply(cell.text());
                dialect.types().of(columns.get(i)).binder().bind(statement, i + 1, value);
            }
            return statement.executeQuery().next() || !dialect.catalog().showsAllRows(session, table);
        }
    }
}
