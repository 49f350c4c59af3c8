package io.dataxosgi.plugin.transformers;

import io.dataxosgi.plugin.transformers.Operand.Order;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.row.Kind;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.osgi.service.component.annotations.Component;

/** Drops the rows that match a condition. */
@Component(service = Transformer.class)
@DataxPlugin("dx_filter")
public final class Filter extends ColumnTransformer {
    public Filter() {
        super("Drops the rows in which a column matches a condition.", "operator", "value");
    }

    @Override
    Operation compile(Settings settings) {
        String operator = settings.choice(0, ">", ">=", "<", "<=", "=", "==", "!=", "like", "not like");
        String value = settings.nonEmpty(1);
        if (operator.endsWith("like")) {
            Matcher matcher = pattern(settings).matcher("");
            boolean negated = operator.startsWith("not");
            return (row, column) -> negated
                    == (!row.isNull(column)
                            && matcher.reset(row.asString(column)).matches());
        }
        Operand operand = new Operand(value);
        Set<Order> matching = switch (operator) {
            case ">" -> Set.of(Order.ABOVE);
            case ">=" -> Set.of(Order.ABOVE, Order.EQUAL);
            case "<" -> Set.of(Order.BELOW);
            case "<=" -> Set.of(Order.BELOW, Order.EQUAL);
            case "!=" -> Set.of(Order.BELOW, Order.ABOVE, Order.UNORDERED);
            default -> Set.of(Order.EQUAL);
        };
        if (operator.startsWith("<") || operator.startsWith(">")) {
            return (row, column) -> row.isNull(column) || !matching.contains(operand.order(row, column));
        }
        return (row, column) -> !matching.contains(operand.orderWithNull(row, column));
    }

    @Override
    Kind reads(Kind cells, Settings settings) {
        if (settings.text(0).toLowerCase(Locale.ROOT).endsWith("like")) {
            return Kind.TEXT;
        }
        // Dates compare as epoch milliseconds; a test for null looks at no value.
        return cells.needsZoneFor(Kind.INSTANT) && !settings.text(1).equalsIgnoreCase("null") ? Kind.INSTANT : cells;
    }

    @Override
    boolean rewrites() {
        return false;
    }

    private static Pattern pattern(Settings settings) {
        try {
            return Pattern.compile(settings.text(1));
        } catch (PatternSyntaxException e) {
            throw settings.wrong(1, "a Java regular expression (" + e.getDescription() + ")");
        }
    }
}
