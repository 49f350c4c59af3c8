package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells from two declarations which of a source's values a target's column cannot keep. */
final class NarrowColumns {
    private NarrowColumns() {}

    /** Warns of each column that is narrower than its source. */
    static void warn(TypeMappings types, InsertTarget target, List<Schema> sources, JobContext context) {
        for (int i = 0; i < target.columns().size(); i++) {
            int index = i;
            Schema.Column to = types.of(target.columns().get(i)).declared();
            Rounding rounding = context.rounding(i, to.name());
            String start = "column " + to.name() + " of " + target.table() + " is narrower than its source: ";
            String fate = rounding.isAllowed()
                    ? ", and values with more are rounded"
                    : ", so a value with more is dirty; " + rounding.advice();
            sources.stream()
                    .map(source -> target.written(source.columns()).get(index))
                    .flatMap(from -> Stream.concat(
                            precision(from, to).map(kept -> "it keeps " + kept + fate).stream(),
                            range(from, to).map(most -> "it takes " + most + ", so a larger value is dirty").stream()))
                    .distinct()
                    .forEach(lack -> context.warn(start + lack));
        }
    }

    private static Optional<String> precision(Schema.Column from, Schema.Column to) {
        boolean moment = from.kind() == Kind.DATE_TIME || from.kind() == Kind.INSTANT;
        boolean finer = (moment || from.kind() == Kind.TIME) && to.scale() >= 0 && from.scale() > to.scale();
        String second = to.scale() == 0 ? "whole seconds" : to.scale() + " digits of a second";
        return Optional.ofNullable(
                switch (to.kind()) {
                    case BOOLEAN -> from.kind() == Kind.LONG ? "only 0 and 1" : null;
                    case LONG -> to.size() > 0 && places(from) > 0 ? "whole numbers" : null;
                    case DECIMAL ->
                        to.size() > 0 && places(from) > to.scale() ? to.scale() + " digits after the point" : null;
                    case DATE -> moment ? "only the day" : null;
                    case TIME -> moment || from.kind() == Kind.DATE ? "only the time of day" : finer ? second : null;
                    case DATE_TIME, INSTANT -> finer ? second : null;
                    default -> null;
                });
    }

    private static Optional<String> range(Schema.Column from, Schema.Column to) {
        // A source with no word for its type has not said that its values may be long.
        boolean longer =
                from.kind() == to.kind() && (from.size() == 0 ? !from.type().isEmpty() : from.size() > to.size());
        boolean larger = wholeDigits(from) > wholeDigits(to);
        return Optional.ofNullable(
                        switch (to.kind()) {
                            case LONG -> longer || larger ? "integers of " + to.size() + " bits with their sign" : null;
                            case DECIMAL -> larger ? wholeDigits(to) + " digits before the point" : null;
                            case TEXT -> longer ? to.size() + " characters" : null;
                            case BYTES -> longer ? to.size() + " bytes" : null;
                            default -> null;
                        })
                .filter(most -> to.size() > 0);
    }

    private static int places(Schema.Column column) {
        return switch (column.kind()) {
            case FLOAT, DOUBLE -> Integer.MAX_VALUE;
            case DECIMAL -> column.size() == 0 ? Integer.MAX_VALUE : column.scale();
            default -> 0;
        };
    }

    /** 0 if it is not known. */
    private static int wholeDigits(Schema.Column column) {
        if (column.size() == 0) {
            return 0;
        }
        return switch (column.kind()) {
            case LONG -> TypeMappings.digits(column.size());
            case DECIMAL -> column.size() - column.scale();
            default -> 0;
        };
    }
}
