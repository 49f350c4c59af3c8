package io.dataxosgi.kit.jdbc.source;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.Increment;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Watermark;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The ranges of an incremental job's tables. */
final class TableIncrement implements Increment {
    private static final String MARKED = "marked";
    private static final String VALUE = "watermark";
    private static final String DETAIL = "watermarkDetail";

    private final Map<Database, List<JdbcSource>> sources;
    private final Map<List<String>, IncrementalRange> ranges = new HashMap<>();
    private Map<String, Watermark> marks = Map.of();
    private boolean absorbed;
    private boolean started;

    TableIncrement(Map<Database, List<JdbcSource>> sources) {
        this.sources = sources;
    }

    @Override
    public void start(Map<String, Watermark> marks, boolean repeatsAreAbsorbed) {
        this.marks = Map.copyOf(marks);
        absorbed = repeatsAreAbsorbed;
        started = true;
        forEach((table, session) -> finder(table, session).probe());
    }

    /** Finds a table's range in the snapshot that its rows are read in. */
    void settle(JdbcSource.Table table, Session session) {
        if (started) {
            ranges.put(table.identity(), finder(table, session).find());
        }
    }

    private IncrementalRange.Finder finder(JdbcSource.Table table, Session session) {
        return new IncrementalRange.Finder(session, table, Optional.ofNullable(marks.get(label(table))), absorbed);
    }

    /** The condition on a table's rows; empty if all are read. */
    String condition(JdbcSource source) {
        IncrementalRange range = ranges.get(source.identity());
        return range == null ? "" : range.condition();
    }

    /** A table's first split carries its next watermark, which a resumed run could not work out again. */
    State carrying(JdbcSource source, State split) {
        IncrementalRange range = ranges.get(source.identity());
        return range == null
                ? split
                : split.with(MARKED, label(source))
                        .with(VALUE, range.next().value())
                        .with(DETAIL, range.next().detail());
    }

    /** A split as its task needs it. Each checkpoint copies it, and a watermark's detail may be large. */
    static State forTask(State split) {
        return split.has(DETAIL) ? split.with(DETAIL, State.EMPTY) : split;
    }

    @Override
    public Map<String, Watermark> reached(List<State> splits) {
        Map<String, Watermark> reached = new HashMap<>();
        for (State split : splits) {
            if (split.has(MARKED)) {
                reached.putIfAbsent(split.text(MARKED), new Watermark(split.text(VALUE), split.state(DETAIL)));
            }
        }
        return reached;
    }

    @Override
    public void check(String name, String value) {
        forEach((table, session) -> {
            if (label(table).equals(name)) {
                new IncrementalRange.Finder(session, table, Optional.empty(), true).check(value);
            }
        });
    }

    @Override
    public List<String> tables() {
        return sources.values().stream().flatMap(List::stream).map(this::label).toList();
    }

    private String label(JdbcSource source) {
        return (sources.size() == 1 ? "" : source.database().resource() + ".") + source.label();
    }

    private void forEach(BiConsumer<JdbcSource.Table, Session> action) {
        sources.forEach((database, tables) -> {
            try (Session session = database.open(Session.Purpose.READ)) {
                tables.forEach(table -> action.accept((JdbcSource.Table) table, session));
            }
        });
    }
}
