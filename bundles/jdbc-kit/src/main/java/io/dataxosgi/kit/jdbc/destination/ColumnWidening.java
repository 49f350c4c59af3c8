package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.Optional;

/** Finds the type that a target's column needs once its source's has been widened. It never narrows one. */
public final class ColumnWidening {
    private ColumnWidening() {}

    /** The limits that hold the values of both, if the target's own do not. Unknown limits of a file's column widen nothing. */
    public static Optional<Schema.Column> of(Schema.Column source, Schema.Column target) {
        if (source.kind() == Kind.DOUBLE && target.kind() == Kind.FLOAT) {
            return Optional.of(new Schema.Column(target.name(), Kind.DOUBLE));
        }

        if (source.kind() != target.kind()
                || (source.size() == 0 && source.type().isEmpty())) {
            return Optional.empty();
        }
        boolean longer = target.size() > 0 && (source.size() == 0 || source.size() > target.size());
        int scale = Math.max(source.scale(), target.scale());
        return Optional.ofNullable(
                switch (source.kind()) {
                    case TEXT, BYTES ->
                        longer && source.type().matches(".*(char|text|binary|blob|bytea).*")
                                ? sized(target, source.size(), -1)
                                : null;
                    case LONG -> longer && source.size() > 0 ? sized(target, source.size(), -1) : null;
                    case DECIMAL -> {
                        int size = Math.max(source.size() - source.scale(), target.size() - target.scale()) + scale;
                        yield target.size() > 0 && (source.size() == 0 || size > target.size())
                                ? sized(target, source.size() == 0 ? 0 : size, scale)
                                : null;
                    }
                    case TIME, DATE_TIME, INSTANT ->
                        target.scale() >= 0 && source.scale() > target.scale() ? sized(target, 0, scale) : null;
                    default -> null;
                });
    }

    private static Schema.Column sized(Schema.Column target, int size, int scale) {
        return new Schema.Column(target.name(), target.kind(), size, scale, true, target.type());
    }
}
