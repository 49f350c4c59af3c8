package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Fits a destination to its source: matches columns by name, and creates the table or the columns that are missing. */
public record SchemaSync(Destinations destinations, Destination destination) {
    /** Whether the job asks for missing tables or columns. */
    public static boolean isWanted(Destinations destinations) {
        Config config = destinations.config();
        return !destinations.isReplay()
                && (config.get(WriterParameters.CREATE_TABLE) || config.get(WriterParameters.ADD_COLUMNS));
    }

    /** The statements that would create them. */
    static List<String> definitions(Destinations destinations) {
        List<String> all = new ArrayList<>();
        if (isWanted(destinations)) {
            destinations.forEach(
                    Session.Purpose.CHECK,
                    (destination, session) ->
                            all.addAll(new SchemaSync(destinations, destination).definitions(session)));
        }
        return all;
    }

    /** Creates them, and returns whether there were any. */
    public static boolean apply(Destinations destinations) {
        List<String> done = new ArrayList<>();
        if (isWanted(destinations)) {
            destinations.forEach(Session.Purpose.CHANGE, (destination, session) -> {
                List<String> statements = new SchemaSync(destinations, destination).definitions(session);
                statements.forEach(sql -> session.context().logger().log(Level.INFO, sql));
                new Script(destination, WriterParameters.CREATE_TABLE, statements).run(session);
                done.addAll(statements);
            });
        }
        return !done.isEmpty();
    }

    /** The statements that the table needs before it can take the rows. */
    List<String> definitions(Session session) {
        if (!destination.exists(session)) {
            return config().get(WriterParameters.CREATE_TABLE) ? List.of(creation(session)) : List.of();
        }
        if (!config().get(WriterParameters.ADD_COLUMNS)) {
            return List.of();
        }
        List<String> missing = missing(session);
        Stream<String> additions = source().columns().stream()
                .filter(column -> missing.contains(column.name()))
                // The rows that are there have no value for it.
                .map(column -> TypeMappings.withNulls(column, true))
                .map(column -> definition(session, quoted(session, column.name()), column, false))
                .map(column -> ddl().addition(destination.table(), column));
        return Stream.concat(widenings(session, destination.table()).stream(), additions)
                .toList();
    }

    /** The source's columns that the table lacks. */
    public List<String> missing(Session session) {
        List<String> present = present(session);
        return Column.names(source()).stream()
                .filter(name -> match(name, present).isEmpty())
                .toList();
    }

    /** The statements that give its columns the limits of the source's. They alter a table that may be the whole of a partition. */
    public List<String> widenings(Session session, String altered) {
        List<String> statements = new ArrayList<>();
        TypeMappings types = destination.dialect().types();
        List<Column> present = destination.describe(session, List.of("*")).columns();
        List<String> names = Column.names(present);
        for (Schema.Column source : source().columns()) {
            Optional<Schema.Column> wider = match(source.name(), names)
                    .flatMap(name -> ColumnWidening.of(
                            source, types.of(present.get(names.indexOf(name))).portable()));
            if (wider.isPresent()) {
                try {
                    List<String> losses = new ArrayList<>();
                    String type = types.declare(wider.get(), false, losses::add);
                    // Where the database has no wider type, the values that do not fit are dirty.
                    if (losses.isEmpty()) {
                        ddl().widening(session, altered, wider.get().name(), type)
                                .ifPresent(statements::add);
                    }
                } catch (SQLException e) {
                    throw destination.cannotLookUp(e);
                }
            }
        }
        return statements;
    }

    /** The table's columns for the source's, in the source's order. */
    List<String> columnsByName(Session session) {
        boolean star = WriterParameters.isStar(config());
        List<String> offered = star ? present(session) : names(session, config().get(WriterParameters.COLUMN));
        List<String> matched = new ArrayList<>();
        for (String name : Column.names(source())) {
            String problem = "the source has a column " + name + ", which " + (star ? destination.table() : "this list")
                    + " lacks; add it there, leave it out of the reader, or set \"addColumns\": true";
            matched.add(match(name, offered).orElseThrow(() -> destination.error(WriterParameters.COLUMN, problem)));
        }
        refuseToEmptyOthers(session, offered, matched);
        return session.quote(matched);
    }

    /** Where {@code replace} deletes the old row, it would empty each column that the source has lost. */
    private void refuseToEmptyOthers(Session session, List<String> present, List<String> written) {
        if (!config().get(WriterParameters.ADD_COLUMNS)
                || WriterParameters.mode(config()).action() != WriteMode.Action.REPLACE
                || !destination.dialect().rules().replacesByDeleting()) {
            return;
        }
        List<String> others = new ArrayList<>(present);
        others.removeAll(written);
        try {
            others.removeAll(destination.dialect().rules().generatedColumns(session, destination.table()));
        } catch (SQLException e) {
            throw destination.cannotLookUp(e);
        }
        if (!others.isEmpty()) {
            throw destination.error(
                    WriterParameters.WRITE_MODE,
                    "the source has no column " + others.get(0) + ", whose values in " + destination.table()
                            + " replace would lose; write \"update\", which keeps them");
        }
    }

    /** The columns that the table and the source both have, before any is added. */
    List<String> sharedColumns(Session session) {
        List<String> present = present(session);
        return session.quote(Column.names(source()).stream()
                .flatMap(name -> match(name, present).stream())
                .toList());
    }

    /** Whether the table that would be created has a primary key. */
    boolean sourceHasKey() {
        return !source().key().isEmpty() || !modeKey().isEmpty();
    }

    private List<String> modeKey() {
        return WriterParameters.mode(config()).key();
    }

    private String creation(Session session) {
        Schema source = source();
        List<String> given = Column.names(source);
        List<String> names = WriterParameters.isByName(config())
                ? given.stream().map(name -> quoted(session, name)).toList()
                : TableNames.items(String.join(",", config().get(WriterParameters.COLUMN)));
        List<String> bare = names.stream().map(TableNames::unqualified).toList();
        // The key that the mode names comes first, as the upsert cannot do without it.
        List<Integer> key = modeKey().isEmpty()
                ? source.key().stream().map(given::indexOf).toList()
                : modeKey().stream().map(name -> position(name, bare)).toList();
        List<Schema.Column> columns = destination.dialect().types().fitted(source.columns(), key);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            lines.add(definition(session, names.get(i), columns.get(i), key.contains(i)));
        }
        kept(session, TableNames.unqualified(destination.table()));
        return ddl().creation(
                        destination.table(), lines, key.stream().map(names::get).toList());
    }

    private int position(String key, List<String> names) {
        return names.indexOf(match(TableNames.unqualified(key), names)
                .orElseThrow(() ->
                        destination.error(WriterParameters.WRITE_MODE, key + " is not among the columns; correct it")));
    }

    private String definition(Session session, String name, Schema.Column column, boolean key) {
        List<String> losses = new ArrayList<>();
        try {
            boolean required = key || !(column.nullable() || losesZeroDates(session, column));
            TypeMappings types = destination.dialect().types().forDeclaring(session);
            String type = types.declare(TypeMappings.withNulls(column, !required), key, losses::add);
            losses.forEach(loss -> session.context()
                    .warn("column " + name + " of " + destination.table() + " becomes " + type + ": " + loss));
            return (name + " " + type).strip() + (required ? ddl().notNull() : "");
        } catch (SQLException e) {
            throw destination.cannotWrite(e);
        }
    }

    private boolean losesZeroDates(Session session, Schema.Column column) throws SQLException {
        return column.type().matches("mysql (date|datetime|timestamp)")
                && !destination.dialect().types().keepsZeroDates(session);
    }

    /** The shape that all of the table's sources have. */
    private Schema source() {
        List<Schema> sources = destinations.sourcesOf(destination);
        if (sources.isEmpty()
                || (WriterParameters.isByName(config())
                        && Column.names(sources.get(0)).contains(""))) {
            throw destination.error(
                    WriterParameters.COLUMN,
                    "createTable, addColumns and byName need the names and types of the source's"
                            + " columns; give each of the reader's columns a name, and use no script");
        }
        Schema first = sources.get(0);
        // A migration takes the types from the whole table, whose partitions may differ in what they require.
        boolean migrates = config().get(MigrationParameters.MIGRATE);
        for (Schema other : sources) {
            if (!(migrates
                    ? Column.names(other).equals(Column.names(first))
                    : other.columns().equals(first.columns()))) {
                throw destination.error(
                        WriterParameters.COLUMN,
                        first.table() + " and " + other.table() + " differ in their columns, so both"
                                + " cannot shape " + destination.table()
                                + "; write each to a table of its own, such as ods_{table}");
            }
        }
        return first;
    }

    private List<String> present(Session session) {
        try {
            List<String> all = destination.dialect().catalog().withInvisible(session, destination.table());
            return all.isEmpty() ? names(session, List.of("*")) : all;
        } catch (SQLException e) {
            throw destination.cannotLookUp(e);
        }
    }

    private List<String> names(Session session, List<String> columns) {
        return Column.names(destination.describe(session, columns).columns());
    }

    /** The same name, or else the only one that differs just in case. */
    private static Optional<String> match(String name, List<String> names) {
        List<String> alike = names.stream().filter(name::equalsIgnoreCase).toList();
        return names.contains(name)
                ? Optional.of(name)
                : alike.stream().findFirst().filter(only -> alike.size() == 1);
    }

    private String quoted(Session session, String name) {
        return session.quote(kept(session, name));
    }

    private String kept(Session session, String name) {
        if (!ddl().keeps(name)) {
            throw destination.error(
                    WriterParameters.CREATE_TABLE,
                    session.connector().product() + " would cut the name " + name + "; choose a shorter one");
        }
        return name;
    }

    private TableDdl ddl() {
        return destination.dialect().ddl().orElseThrow();
    }

    private Config config() {
        return destination.database().config();
    }
}
