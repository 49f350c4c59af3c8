package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Fits a destination to its source: matches columns by name, and creates the table or the columns that are missing. */
public record SchemaSync(Destination destination, List<Schema> sources, JobContext context) {
    public static final Parameter<Boolean> BY_NAME = Parameter.flag(
                    "byName", "Whether each value goes to the column of its name, in place of its position.")
            .orElse(false);
    public static final Parameter<Boolean> CREATE_TABLE = Parameter.flag(
                    "createTable",
                    "Whether to create a missing table from the source's columns. With \"*\", it implies byName.")
            .orElse(false);
    public static final Parameter<Boolean> ADD_COLUMNS = Parameter.flag(
                    "addColumns", "Whether to add the source's columns that the table lacks. It implies byName.")
            .orElse(false);

    public static boolean isByName(Config config) {
        return config.get(BY_NAME) || config.get(ADD_COLUMNS) || (config.get(CREATE_TABLE) && isStar(config));
    }

    private static boolean isStar(Config config) {
        return config.get(JdbcWriter.COLUMN).equals(List.of("*"));
    }

    /** The statements that the table needs before it can take the rows. */
    List<String> definitions(Session session) {
        if (!destination.exists(session)) {
            return config().get(CREATE_TABLE) ? List.of(creation(session)) : List.of();
        }
        if (!config().get(ADD_COLUMNS)) {
            return List.of();
        }
        List<String> present = present(session);
        return source().columns().stream()
                .filter(column -> match(column.name(), present).isEmpty())
                // The rows that are there have no value for it.
                .map(column -> types(session)
                        .addition(
                                destination.table(),
                                definition(session, quoted(session, column.name()), nullable(column), false)))
                .toList();
    }

    /** The table's columns for the source's, in the source's order. */
    List<String> columnsByName(Session session) {
        List<String> offered = isStar(config())
                ? present(session)
                : destination.describe(session, config().get(JdbcWriter.COLUMN)).columns().stream()
                        .map(Column::name)
                        .toList();
        return source().columns().stream()
                .map(
                        column -> match(column.name(), offered)
                                .orElseThrow(
                                        () -> config().error(
                                                        JdbcWriter.COLUMN,
                                                        "the source has a column " + column.name() + ", which "
                                                                + (isStar(config()) ? destination.table() : "this list")
                                                                + " lacks; add it there, leave it out of the reader, or set \"addColumns\": true")))
                .map(session.dialect()::quote)
                .toList();
    }

    /** The columns that the table and the source both have, before any is added. */
    List<String> sharedColumns(Session session) {
        List<String> present = present(session);
        return source().columns().stream()
                .flatMap(column -> match(column.name(), present).stream())
                .map(session.dialect()::quote)
                .toList();
    }

    /** Whether the table that would be created has a primary key. */
    boolean sourceHasKey() {
        return !source().key().isEmpty() || !modeKey().isEmpty();
    }

    private List<String> modeKey() {
        return WriteMode.parse(config().get(JdbcWriter.WRITE_MODE))
                .orElseThrow()
                .key();
    }

    private String creation(Session session) {
        Schema source = source();
        List<String> names = isByName(config())
                ? source.columns().stream()
                        .map(column -> quoted(session, column.name()))
                        .toList()
                : TableNames.items(String.join(",", config().get(JdbcWriter.COLUMN)));
        List<String> bare = names.stream().map(TableNames::unqualified).toList();
        // The key that the mode names comes first, as the upsert cannot do without it.
        List<Integer> key = modeKey().isEmpty()
                ? source.key().stream()
                        .map(source.columns().stream().map(Schema.Column::name).toList()::indexOf)
                        .toList()
                : modeKey().stream()
                        .map(name -> bare.indexOf(match(TableNames.unqualified(name), bare)
                                .orElseThrow(() -> config().error(
                                                JdbcWriter.WRITE_MODE,
                                                name + " is not among the columns; correct it"))))
                        .toList();
        List<Schema.Column> columns = types(session).fitted(source.columns(), key);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            lines.add(definition(session, names.get(i), columns.get(i), key.contains(i)));
        }
        kept(session, TableNames.unqualified(destination.table()));
        return types(session)
                .creation(
                        destination.table(), lines, key.stream().map(names::get).toList());
    }

    private String definition(Session session, String name, Schema.Column column, boolean key) {
        List<String> losses = new ArrayList<>();
        try {
            boolean required = key || !(column.nullable() || losesZeroDates(session, column));
            String type = types(session).in(session).of(withNulls(column, !required), key, losses::add);
            losses.forEach(loss ->
                    context.warn("column " + name + " of " + destination.table() + " becomes " + type + ": " + loss));
            return (name + " " + type).strip() + (required ? types(session).notNull() : "");
        } catch (SQLException e) {
            throw destination.cannotWrite(e, "remove the cause and run the job again");
        }
    }

    private static boolean losesZeroDates(Session session, Schema.Column column) throws SQLException {
        return column.type().matches("mysql (date|datetime|timestamp)")
                && !session.dialect().keepsZeroDates(session);
    }

    private static Schema.Column nullable(Schema.Column column) {
        return withNulls(column, true);
    }

    private static Schema.Column withNulls(Schema.Column column, boolean nullable) {
        return new Schema.Column(column.name(), column.kind(), column.size(), column.scale(), nullable, column.type());
    }

    /** The shape that all of the table's sources have. */
    private Schema source() {
        if (sources.isEmpty()
                || sources.get(0).columns().stream()
                        .anyMatch(column -> isByName(config()) && column.name().isEmpty())) {
            throw config().error(
                            JdbcWriter.COLUMN,
                            "createTable, addColumns and byName need the names and types of the source's"
                                    + " columns; give each of the reader's columns a name, and use no script");
        }
        Schema first = sources.get(0);
        for (Schema other : sources) {
            if (!other.columns().equals(first.columns())) {
                throw config().error(
                                JdbcWriter.COLUMN,
                                first.table() + " and " + other.table() + " differ in their columns, so both"
                                        + " cannot shape " + destination.table()
                                        + "; write each to a table of its own, such as ods_{table}");
            }
        }
        return first;
    }

    private List<String> present(Session session) {
        try {
            List<String> all = session.dialect().withInvisible(session, destination.table());
            if (!all.isEmpty()) {
                return all;
            }
        } catch (SQLException e) {
            throw destination.cannotWrite(e, "check the table's name");
        }
        return destination.describe(session, List.of("*")).columns().stream()
                .map(Column::name)
                .toList();
    }

    /** The same name, or else the only one that differs just in case. */
    private static Optional<String> match(String name, List<String> names) {
        List<String> alike = names.stream().filter(name::equalsIgnoreCase).toList();
        return names.contains(name)
                ? Optional.of(name)
                : alike.stream().findFirst().filter(only -> alike.size() == 1);
    }

    private String quoted(Session session, String name) {
        return session.dialect().quote(kept(session, name));
    }

    private String kept(Session session, String name) {
        if (!types(session).keeps(name)) {
            throw config().error(
                            CREATE_TABLE,
                            session.dialect().name() + " would cut the name " + name + "; choose a shorter one");
        }
        return name;
    }

    private static TableDdl types(Session session) {
        return session.dialect().tableTypes().orElseThrow();
    }

    private Config config() {
        return destination.database().config();
    }
}
