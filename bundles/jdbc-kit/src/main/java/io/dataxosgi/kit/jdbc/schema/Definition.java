package io.dataxosgi.kit.jdbc.schema;

import io.dataxosgi.spi.State;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One object of a database, or one step in making it, with the SQL of one dialect. A field is set only on a new copy. */
public final class Definition {
    public static final String SCHEMA = "schema";
    public static final String TABLE = "table";
    public static final String SEQUENCE = "sequence";
    public static final String INDEX = "index";
    public static final String CONSTRAINT = "constraint";
    public static final String FOREIGN_KEY = "foreign key";
    public static final String COMMENT = "comment";
    public static final String SETTING = "setting";
    public static final String TRIGGER = "trigger";

    private static final Set<String> RELATIONS =
            Set.of(TABLE, SEQUENCE, "view", "materialized view", "foreign table", "virtual table", "type", "domain");
    private static final Set<String> GUARDS = Set.of(
            TABLE,
            CONSTRAINT,
            FOREIGN_KEY,
            TRIGGER,
            "rule",
            "policy",
            "row security",
            "event",
            "event trigger",
            "virtual table",
            "large objects",
            "history",
            "rules");

    private final String kind;
    private final ObjectName name;
    private final Stage stage;
    private final List<String> statements;
    private String owner = "";
    private List<String> needs = List.of();
    private List<String> removal = List.of();
    private String description = "";
    private long rows = -1;
    private String obstacle = "";
    private String violations = "";

    /** Takes the kind in SQL's words, in lower case. */
    public Definition(String kind, ObjectName name, Stage stage, List<String> statements) {
        this.kind = kind;
        this.name = name;
        this.stage = stage;
        this.statements = List.copyOf(statements);
    }

    public Definition(String kind, ObjectName name, Stage stage, String statement) {
        this(kind, name, stage, List.of(statement));
    }

    /** A copy with other members. */
    public Definition as(ObjectName otherName, Stage otherStage, List<String> otherStatements) {
        Definition copy = new Definition(kind, otherName, otherStage, otherStatements);
        copy.owner = owner;
        copy.needs = needs;
        copy.removal = removal;
        copy.description = description;
        copy.rows = rows;
        copy.obstacle = obstacle;
        copy.violations = violations;
        return copy;
    }

    private Definition changed(Consumer<Definition> change) {
        Definition copy = as(name, stage, statements);
        change.accept(copy);
        return copy;
    }

    /** A copy that is part of the object of an id, and comes and goes with it. */
    public Definition partOf(String id) {
        return changed(copy -> copy.owner = id);
    }

    public Definition needing(Collection<String> ids) {
        return changed(copy -> copy.needs = List.copyOf(ids));
    }

    public Definition removedBy(String... sql) {
        return changed(copy -> copy.removal = List.of(sql));
    }

    /** A copy with a statement for other dialects to read, which needs no other object. */
    public Definition describedBy(String sql) {
        return changed(copy -> copy.description = sql);
    }

    /** A copy of a table that has rows of its own, about so many. */
    public Definition holding(long estimate) {
        return changed(copy -> copy.rows = Math.max(0, estimate));
    }

    /** A copy that cannot be carried anywhere, for a reason. */
    public Definition blockedBy(String reason) {
        return changed(copy -> copy.obstacle = reason);
    }

    /** A copy of a key, with a query for the values that break it. */
    public Definition brokenBy(String query) {
        return changed(copy -> copy.violations = query);
    }

    /** Tells it from all others of its database, in words for the user. */
    public String id() {
        return owner.isEmpty() || isRelation() ? idOf(kind, name) : kind + " " + name.name() + " of " + owner;
    }

    public static String idOf(String kind, ObjectName name) {
        return kind + " " + name;
    }

    /** Whether no table or view can have its name. */
    public boolean isRelation() {
        return RELATIONS.contains(kind);
    }

    /** Whether data is lost or unguarded without it. */
    public boolean guardsData() {
        return GUARDS.contains(kind)
                || (kind.equals(INDEX)
                        && statements.stream().anyMatch(sql -> sql.matches("(?is)\\s*CREATE\\s+UNIQUE\\b.*")));
    }

    public boolean is(String otherKind) {
        return kind.equals(otherKind);
    }

    public String kind() {
        return kind;
    }

    public ObjectName name() {
        return name;
    }

    public Stage stage() {
        return stage;
    }

    public List<String> statements() {
        return statements;
    }

    /** Empty if it stands alone. */
    public String owner() {
        return owner;
    }

    public List<String> needs() {
        return needs;
    }

    /** Its owner, if it has one, and all that it needs. */
    public List<String> prerequisites() {
        return Stream.concat(Stream.of(owner).filter(id -> !id.isEmpty()), needs.stream())
                .toList();
    }

    public List<String> removal() {
        return removal;
    }

    /** By default its first statement, if it has one. */
    public String description() {
        return description.isEmpty() && !statements.isEmpty() ? statements.get(0) : description;
    }

    public boolean hasRows() {
        return rows >= 0;
    }

    public long rows() {
        return rows;
    }

    /** Empty if there is none. */
    public String obstacle() {
        return obstacle;
    }

    /** Empty if there is no such query. */
    public String violations() {
        return violations;
    }

    State state() {
        return new State(
                1,
                Map.of(
                        "texts",
                        List.of(kind, name.schema(), name.name(), stage.name(), owner, description, obstacle),
                        "statements",
                        statements,
                        "needs",
                        needs,
                        "rows",
                        rows));
    }

    static Definition of(State state) {
        List<String> texts = state.list("texts", String.class);
        Definition read = new Definition(
                texts.get(0),
                new ObjectName(texts.get(1), texts.get(2)),
                Stage.valueOf(texts.get(3)),
                state.list("statements", String.class));
        read.owner = texts.get(4);
        read.description = texts.get(5);
        read.obstacle = texts.get(6);
        read.needs = state.list("needs", String.class);
        read.rows = state.number("rows");
        return read;
    }
}
