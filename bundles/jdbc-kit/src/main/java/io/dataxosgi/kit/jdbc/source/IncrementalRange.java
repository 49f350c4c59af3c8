package io.dataxosgi.kit.jdbc.source;

import static io.dataxosgi.kit.jdbc.config.ReaderParameters.LOOKBACK;
import static io.dataxosgi.kit.jdbc.config.ReaderParameters.RISING_COLUMN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Watermark;
import io.dataxosgi.spi.config.Config;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The rows of a table that an incremental run reads: those past the watermark, and those that have come behind it, as
 * rows do whose transaction commits after a later one. To find these, a watermark remembers each of the newest rows, and
 * the number of many more. Strays, whose value is null or in the future, never move it.
 *
 * @param condition SQL
 * @param next the watermark once they are stored
 */
record IncrementalRange(String condition, Watermark next) {

    private static final String SCOPE = "scope";

    /** The lower bound of the rows that are remembered one by one. The empty bound takes in all. */
    private static final String RECENT = "recent";

    /** For plain inserts, a condition on the keys of the recent rows. */
    private static final String SEEN = "seen";

    /** The same for the strays. */
    private static final String STRAYS = "strays";

    /** For an upsert, the digests of the recent rows below the watermark. */
    private static final String PRINTS = "prints";

    /** The lower bound of the rows that are counted. */
    private static final String WATCHED = "watched";

    /** How many rows are watched, and not recent. */
    private static final String BEHIND = "behind";

    private static final int WATCHED_ROWS = 250_000;
    private static final int PRINTED_ROWS = 10_000;

    /** The first is taken whose keys make a short condition, which every split holds. */
    private static final List<Integer> KEYED_ROWS = List.of(50_000, 5000, 500, 50);

    private static final int MOST_KEY_CHARACTERS = 40_000;
    private static final String NONE = "1 = 0";
    private static final String UPSERT = "give the writer a key and \"writeMode\": \"update\"";

    /** Finds the range of one table. */
    static final class Finder {
        private final Session session;
        private final JdbcSource.Table table;
        private final Config settings;
        private final boolean absorbed;
        private final Optional<Watermark> mark;
        private final Optional<String> low;
        private final State known;
        private final RisingColumn column;
        private long behindNow = -1;

        /**
         * Fails if the watermark cannot serve the job.
         *
         * @param absorbed whether the target keeps one copy of a row that it gets twice
         */
        Finder(Session session, JdbcSource.Table table, Optional<Watermark> stored, boolean absorbed) {
            this.session = session;
            this.table = table;
            this.absorbed = absorbed;
            settings = table.config().get(ReaderParameters.INCREMENTAL);
            stored.ifPresent(this::checkOrigin);
            if (settings.has(LOOKBACK) && !absorbed) {
                throw settings.error(
                        LOOKBACK,
                        "it reads rows again, which the writer would double; " + UPSERT + ", or remove lookback");
            }
            mark = stored.filter(this::isTrusted);
            low = mark.map(Watermark::value).filter(value -> !value.isEmpty());
            known = mark.map(Watermark::detail).orElse(State.EMPTY);
            try {
                column = new RisingColumn(session, table, settings, low);
            } catch (SQLException e) {
                throw failure(e);
            }
        }

        private void checkOrigin(Watermark stored) {
            State detail = stored.detail();
            if (detail.has(SCOPE) && !detail.text(SCOPE).equals(scope())) {
                throw refusal("the watermark of " + table.name() + " is for another column, where or connection; give"
                        + " different jobs different values of job.setting.name, or set or reset it with the watermark"
                        + " command");
            }
        }

        /** Rows may have been missed behind a watermark that a row took into the future. An upsert can read all again. */
        private boolean isTrusted(Watermark stored) {
            boolean ahead = stored.detail().has(SCOPE) && RisingColumn.isInTheFuture(stored.value());
            if (ahead && !absorbed) {
                throw refusal("a row of " + table.name() + " has taken the watermark to " + stored.value()
                        + ", so later rows were missed; correct that row, and set the watermark to the first missing one,"
                        + " or " + UPSERT);
            }
            return !ahead;
        }

        /** Fails unless a text is a value of the column. */
        void check(String value) {
            column.constant(value);
        }

        /** Fails as {@link #find} would, at a part of its cost. */
        void probe() {
            try {
                Optional<String> top = column.top(low);
                top.ifPresent(column::constant);
                if (!absorbed) {
                    checkInserts();
                    strayKeys(top);
                    if (top.isPresent()) {
                        keysAt(top.get());
                    }
                }
            } catch (SQLException e) {
                throw failure(e);
            }
        }

        IncrementalRange find() {
            try {
                Optional<String> top = column.top(low);
                return absorbed ? forUpserts(top) : forInserts(top);
            } catch (SQLException e) {
                throw failure(e);
            }
        }

        /** Remembers before it compares, so that with no snapshot a row that comes meanwhile is read twice, not never. */
        private IncrementalRange forUpserts(Optional<String> top) throws SQLException {

            State detail = State.EMPTY.with(SCOPE, scope());
            if (top.isPresent()) {
                String recent = column.newest(PRINTED_ROWS, bound(RECENT), top.get());
                detail = watching(detail, recent, top.get())
                        .with(PRINTS, column.digestsOf(both(recent, column.is("<", top.get())), PRINTED_ROWS));
            }
            Watermark next = new Watermark(top.orElse(""), detail);
            if (low.isEmpty()) {
                return new IncrementalRange("", next);
            }
            Optional<String> earlier = settings.find(LOOKBACK).map(span -> ValueText.minus(low.get(), span));
            String from = column.is(">=", earlier.orElse(low.get()));
            String late = from;
            if (lateRowsBehind() > 0) {
                late = bound(WATCHED);
            } else if (column.anyBeyond(
                    known.has(PRINTS) ? known.text(PRINTS) : "", both(bound(RECENT), column.is("<", low.get())))) {
                late = bound(RECENT);
            }
            return new IncrementalRange(
                    late.isEmpty() ? "" : column.orNull(late.equals(from) ? from : "(" + from + " OR " + late + ")"),
                    next);
        }

        /** Of the recent rows and the strays, it takes only the remembered ones: a resumed load may see more. */
        private IncrementalRange forInserts(Optional<String> top) throws SQLException {
            checkInserts();
            String strays = strayKeys(top);
            State detail = State.EMPTY.with(SCOPE, scope()).with(STRAYS, strays);
            List<String> parts = new ArrayList<>();
            if (top.isPresent()) {
                detail = withRecentKeys(detail, top.get());
                String recent = detail.text(RECENT);
                String seen = detail.text(SEEN);
                String unseen = known.has(SEEN)
                        ? "(" + column.is(">", low.orElseThrow()) + " OR NOT (" + known.text(SEEN) + "))"
                        : "";
                String unread = both(bound(RECENT), unseen);
                parts.add(both(unread, column.is("<=", top.get())) + " AND ("
                        + (recent.isEmpty() ? "" : "NOT (" + recent + ") OR ") + seen + ")");
            }
            if (!strays.equals(NONE)) {
                // A watermark that the user has set says where to start, and null is nowhere after it.
                boolean set = low.isPresent() && !known.has(SCOPE);
                parts.add((set ? column.is(">", top.orElseThrow()) : strays(top)) + " AND (" + strays + ")");
            }
            String condition = parts.isEmpty() ? NONE : "(" + String.join(") OR (", parts) + ")";
            return new IncrementalRange(
                    both("(" + condition + ")", noEarlierStray()), new Watermark(top.orElse(""), detail));
        }

        private void checkInserts() throws SQLException {
            if (low.isPresent() && known.has(SCOPE) && !known.has(SEEN)) {
                throw refusal("the watermark of " + table.name() + " was left by an upsert, so inserts would double"
                        + " the rows at it; keep the upsert, or set it past them with the watermark command");
            }
            long late = lateRowsBehind();
            if (late > 0) {
                throw refusal(late + " of the rows of " + table.name() + " where "
                        + both(bound(WATCHED), "NOT (" + bound(RECENT) + ")")
                        + " came after the watermark had passed them, too far back to tell"
                        + " which; " + UPSERT + ", which reads them again, or add them by another job and set the"
                        + " watermark past " + low.orElseThrow());
            }
            if (known.has(SCOPE) && !known.has(STRAYS) && column.count(column.orNull(NONE)) > 0) {
                throw refusal("the watermark of " + table.name() + " does not tell which of the rows where "
                        + settings.get(RISING_COLUMN) + " IS NULL were read; " + UPSERT
                        + ", or see by verify that the target"
                        + " has them, and set the watermark past " + low.orElse("the rows that it has"));
            }
        }

        private State withRecentKeys(State detail, String top) throws SQLException {
            for (int rows : KEYED_ROWS) {
                String recent = column.newest(rows, bound(RECENT), top);
                Optional<String> keys =
                        KeySet.of(session, table, table.rows().and(recent).and(column.is("<=", top)));
                if (keys.isPresent() && keys.get().length() <= MOST_KEY_CHARACTERS) {
                    return watching(detail, recent, top).with(SEEN, keys.get());
                }
            }
            return watching(detail, column.is(">=", top), top).with(SEEN, keysAt(top));
        }

        private String keysAt(String top) throws SQLException {
            return keys(column.is("=", top), "at the watermark", "share its greatest value; ");
        }

        private String strayKeys(Optional<String> top) throws SQLException {
            String which = "whose " + settings.get(RISING_COLUMN) + " is null or in the future";
            return column.count(strays(top)) == 0
                    ? NONE
                    : keys(strays(top), which, "are among them; correct them, or ");
        }

        private String keys(String condition, String which, String where) throws SQLException {
            return KeySet.of(session, table, table.rows().and(condition))
                    .orElseThrow(() -> refusal("the rows of " + table.name() + " " + which + " cannot be remembered,"
                            + " and would double: it has no primary key, or more than " + KeySet.MOST_KEYS
                            + " scattered keys " + where + UPSERT));
        }

        private String strays(Optional<String> top) {
            return top.map(value -> column.orNull(column.is(">", value))).orElse("1 = 1");
        }

        private String noEarlierStray() {
            return known.has(STRAYS) && !known.text(STRAYS).equals(NONE) ? "NOT (" + known.text(STRAYS) + ")" : "";
        }

        /** Counting is most of what a run with little news costs, so the bound moves only once the count has grown. */
        private State watching(State detail, String recent, String top) throws SQLException {
            String watched = bound(WATCHED);
            long behind = WATCHED_ROWS;
            if (known.has(BEHIND) || recent.equals(watched)) {
                behind = behindNow() + between(bound(RECENT), recent);
            }
            if (behind >= WATCHED_ROWS) {
                watched = column.newest(WATCHED_ROWS, watched, top);
                behind = between(watched, recent);
            }
            return detail.with(RECENT, recent).with(WATCHED, watched).with(BEHIND, behind);
        }

        /** By how many the watched rows that are not recent have grown. A stray that was corrected is not new. */
        private long lateRowsBehind() throws SQLException {
            long late = behindNow() - (known.has(BEHIND) ? known.number(BEHIND) : 0);
            return late > 0 && !absorbed && known.has(STRAYS)
                    ? late - column.count(bound(WATCHED), "NOT (" + bound(RECENT) + ")", known.text(STRAYS))
                    : late;
        }

        private long behindNow() throws SQLException {
            if (behindNow < 0) {
                behindNow = between(bound(WATCHED), bound(RECENT));
            }
            return behindNow;
        }

        /** The number of rows between two lower bounds. */
        private long between(String outer, String inner) throws SQLException {
            return outer.equals(inner) ? 0 : column.count(outer, "NOT (" + inner + ")");
        }

        /** A watermark that is only a value knows of nothing below it. */
        private String bound(String key) {
            return known.has(key)
                    ? known.text(key)
                    : low.map(value -> column.is(">=", value)).orElse("");
        }

        private static String both(String first, String second) {
            return first.isEmpty() || second.isEmpty() ? first + second : first + " AND " + second;
        }

        private JobException refusal(String message) {
            return settings.error(RISING_COLUMN, message);
        }

        /** Changes with what the watermark is of. The condition may hold what should not be stored. */
        private String scope() {
            Config config = table.config();
            // Several connections' watermarks go by their positions, which an edit of the job may shift.
            String shard = config.get(ReaderParameters.CONNECTION).size() == 1
                    ? ""
                    : Database.urls(table.database().entry()).get(0).toString();
            String scope = "(" + settings.get(RISING_COLUMN) + ")"
                    + config.get(ReaderParameters.WHERE).strip() + shard;
            return UUID.nameUUIDFromBytes(scope.getBytes(UTF_8)).toString();
        }

        private JobException failure(SQLException cause) {
            String what = "cannot find what is new in " + table.name();
            return table.database().failure(settings.place(RISING_COLUMN), what, cause, "check the column's name");
        }
    }
}
