package io.dataxosgi.kit.jdbc.mirror;

import io.dataxosgi.kit.jdbc.changes.FollowedTable;
import io.dataxosgi.kit.jdbc.changes.TableFacts;
import io.dataxosgi.kit.jdbc.destination.ColumnWidening;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What has become of a table between a mirror's position and now. */
record TableComparison(MirroredTable before, MirroredTable now) {
    boolean isSame() {
        return before.statement().isEmpty()
                && before.facts().equals(now.facts())
                && before.schema().equals(now.schema());
    }

    /** What the target would lose if it followed. */
    Optional<String> loss() {
        if (!before.facts().id().equals(now.facts().id())) {
            return Optional.of("was dropped, and another has taken its name");
        }
        for (Schema.Column old : before.schema().columns()) {
            Optional<Schema.Column> same = columnNow(old.name());
            if (same.isEmpty() || !idOf(before, old).equals(idOf(now, old))) {
                return Optional.of("has lost the column " + old.name() + ", which was dropped or renamed");
            }
            if (!holdsAll(same.get(), old)) {
                return Optional.of("has another type in the column " + old.name()
                        + ", which may not hold all that the old one did");
            }
        }
        return Optional.empty();
    }

    private static Optional<String> idOf(MirroredTable table, Schema.Column column) {
        return table.facts().column(column.name()).map(TableFacts.Column::id);
    }

    private Optional<Schema.Column> columnNow(String name) {
        return now.schema().columns().stream()
                .filter(column -> column.name().equals(name))
                .findFirst();
    }

    private static boolean holdsAll(Schema.Column wide, Schema.Column old) {
        if (wide.kind() == old.kind()) {
            return ColumnWidening.of(old, wide).isEmpty();
        }
        return switch (wide.kind()) {
            case TEXT -> old.kind() != Kind.BYTES;
            case DECIMAL -> old.kind() == Kind.LONG;
            case DOUBLE -> old.kind() == Kind.FLOAT;
            case DATE_TIME -> old.kind() == Kind.DATE;
            case INSTANT -> old.kind() == Kind.DATE_TIME;
            default -> false;
        };
    }

    /** Whether more has changed than adding columns and raising limits can follow. */
    boolean needsNewTable() {
        return !before.facts().key().equals(now.facts().key())
                || !before.facts().unlogged().equals(now.facts().unlogged())
                || !before.facts().whole().equals(now.facts().whole())
                || before.schema().columns().stream()
                        .anyMatch(
                                old -> needsNewColumn(old, columnNow(old.name()).orElseThrow()));
    }

    private boolean needsNewColumn(Schema.Column old, Schema.Column changed) {
        boolean retyped = !before.facts().column(old.name()).equals(now.facts().column(old.name()));
        return (changed.nullable() && !old.nullable())
                || changed.kind() != old.kind()
                || (retyped && ColumnWidening.of(changed, old).isEmpty());
    }

    /** The table, if the target can follow without getting its rows again. */
    MirroredTable extendedBy(Map<String, Optional<String>> added) {
        Map<String, Optional<String>> fills = new HashMap<>(before.followed().fills());
        fills.putAll(added);
        boolean same = before.schema().equals(now.schema());
        return new MirroredTable(
                new FollowedTable(now.schema(), now.facts(), fills),
                "",
                same ? SourceTable.Start.GOES_ON : SourceTable.Start.EXTENDED);
    }
}
