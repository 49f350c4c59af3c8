package io.dataxosgi.kit.jdbc.mirror;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.dataxosgi.kit.jdbc.changes.ChangeLog;
import io.dataxosgi.kit.jdbc.changes.FollowedTable;
import io.dataxosgi.kit.jdbc.changes.FollowedTables;
import io.dataxosgi.kit.jdbc.changes.TableFacts;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.Change;
import io.dataxosgi.spi.change.ChangeSender;
import io.dataxosgi.spi.change.Operation;
import io.dataxosgi.spi.change.Position;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.change.SurveyException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the reader of a log its tables, and notices when they need another survey. */
final class TableWatch implements FollowedTables {
    private static final long LEAST_LOOK_NANOS = TimeUnit.SECONDS.toNanos(2);
    /** The catalog is asked for at most this share of the time. */
    private static final int LOOK_SHARE = 20;

    private final ChangeLog log;
    private final MirrorPlan plan;
    private final TableChoice choice;
    private final boolean wholeRows;
    private final boolean sharesTables;
    private final Map<String, TableFacts> surveyed;
    private final Map<String, MirroredTable> tables = new LinkedHashMap<>();
    private final boolean copying;
    private @Nullable State state;
    private long nextLook = System.nanoTime() + LEAST_LOOK_NANOS;
    private String changed = "";

    TableWatch(
            ChangeLog log,
            MirrorPlan plan,
            TableChoice choice,
            boolean wholeRows,
            boolean sharesTables,
            Map<String, TableFacts> surveyed) {
        this.sharesTables = sharesTables;
        this.log = log;
        this.plan = plan;
        this.choice = choice;
        this.wholeRows = wholeRows;
        this.surveyed = surveyed;
        this.copying = !plan.copied().isEmpty();
        plan.tables()
                .forEach((name, table) ->
                        tables.put(name, table.isCopied() ? table : table.starting(SourceTable.Start.GOES_ON)));
    }

    @Override
    public Optional<FollowedTable> named(String table) {
        return Optional.ofNullable(tables.get(table))
                .filter(known -> !known.isCopied())
                .map(MirroredTable::followed);
    }

    @Override
    public Collection<FollowedTable> all() {
        return tables.keySet().stream().flatMap(name -> named(name).stream()).toList();
    }

    @Override
    public boolean needWholeRows() {
        return wholeRows;
    }

    @Override
    public JobException stale(Collection<String> names, String cause) {
        if (plan.stop().isPresent()) {
            return plan.stop().get();
        }
        String which = names.stream().limit(3).map(MirroredTable::label).collect(joining(", "))
                + (names.size() > 3 ? " and more" : "");
        return new SurveyException("Looking at " + which + " again, as " + cause, List.copyOf(names));
    }

    @Override
    public void truncate(List<FollowedTable> truncated, ChangeSender out) {
        Set<String> names = truncated.stream().map(FollowedTable::name).collect(toSet());
        Set<String> wholes =
                truncated.stream().map(table -> table.facts().whole()).collect(toSet());
        if (sharesTables
                && all().stream()
                        .anyMatch(table -> wholes.contains(table.facts().whole()) && !names.contains(table.name()))) {
            throw stale(names, "the target cannot tell the rows of a truncated partition from the others");
        }
        for (String table : names) {
            out.change(new Change(table, Operation.TRUNCATE));
            out.send();
        }
    }

    @Override
    public void lookAgain(String table) throws SQLException {
        if (!Objects.equals(log.tables().get(table), surveyed.get(table))) {
            throw new SurveyException("The table " + MirroredTable.label(table) + " has changed", List.of());
        }
    }

    @Override
    public void altered(String table, String statement) {
        MirroredTable known = tables.get(table);
        Optional<String> loss = log.lossBy(statement);
        if (known != null
                && copying
                && loss.isPresent()
                && known.start() != SourceTable.Start.REBUILT
                && known.start() != SourceTable.Start.NEW) {
            throw MirrorPlan.stopFor(table, loss.get());
        }
        if (known == null ? !choice.takes(table, table) : known.isCopied()) {
            return;
        }
        if (known != null && copying) {
            // Nothing can be committed before the copy, so the statement cannot be kept in a position.
            throw stale(List.of(table), "it was altered");
        }
        if (known != null) {
            tables.put(table, new MirroredTable(known.followed(), statement, known.start()));
            state = null;
        }
        changed = table;
    }

    /** A table that has changed since the survey, if there is one. It asks the catalog only now and then. */
    Optional<String> changedTable() throws SQLException {
        if (changed.isEmpty() && !log.hasStatements() && System.nanoTime() - nextLook >= 0) {
            long start = System.nanoTime();
            Map<String, TableFacts> now = log.tables();
            nextLook = System.nanoTime() + Math.max(LEAST_LOOK_NANOS, LOOK_SHARE * (System.nanoTime() - start));
            changed = Stream.concat(
                            tables.keySet().stream(),
                            now.entrySet().stream()
                                    .filter(table -> choice.takes(
                                            table.getKey(), table.getValue().whole()))
                                    .map(Map.Entry::getKey))
                    .filter(name -> !Objects.equals(now.get(name), surveyed.get(name)))
                    .findFirst()
                    .orElse("");
        }
        return changed.isEmpty() ? Optional.empty() : Optional.of(changed);
    }

    /** For once a snapshot has begun: the copied tables are whole with it, unless they have changed since the survey. */
    Map<String, MirroredTable> asOfSnapshot() throws SQLException {
        Map<String, TableFacts> now = log.tables();
        Map<String, MirroredTable> whole = new HashMap<>();
        for (MirroredTable table : plan.copied()) {
            TableFacts facts = now.get(table.name());
            if (facts == null
                    || !facts.id().equals(table.facts().id())
                    || !facts.columns().equals(table.facts().columns())
                    || !facts.key().equals(table.facts().key())) {
                throw new SurveyException("The table " + MirroredTable.label(table.name()) + " has changed", List.of());
            }
            whole.put(table.name(), new MirroredTable(table.schema(), facts, SourceTable.Start.GOES_ON));
        }
        return whole;
    }

    /** Takes what {@link #asOfSnapshot} gave, once the rows are sent. */
    void copied(Map<String, MirroredTable> whole) {
        tables.putAll(whole);
        state = null;
    }

    Position positionAt(State point) {
        if (state == null) {
            state = MirroredTable.stateOf(tables.values());
        }
        return new Position(point, state);
    }
}
