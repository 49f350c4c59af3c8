package io.dataxosgi.plugin.select;

import static java.util.function.Predicate.not;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What an expression can refer to. */
final class Scope {
    private final Optional<Schema> rows;
    private final Optional<String> key;
    private final Instant loadTime;
    private boolean timed;

    /** Takes no schema where only the expressions themselves are checked. */
    Scope(Optional<Schema> rows, Optional<String> key, Instant loadTime) {
        this.rows = rows;
        this.key = key;
        this.loadTime = loadTime;
    }

    static String unquoted(String name) {
        char quote = name.charAt(0);
        return quote == '"' || quote == '`'
                ? name.substring(1, name.length() - 1).replace("" + quote + quote, "" + quote)
                : name;
    }

    /** One without a name is {@code _c0} and so on. */
    List<String> names() {
        List<Schema.Column> columns = rows.map(Schema::columns).orElse(List.of());
        return IntStream.range(0, columns.size())
                .mapToObj(index -> columns.get(index).name().isEmpty()
                        ? "_c" + index
                        : columns.get(index).name())
                .toList();
    }

    Term column(String spelt) {
        return rows.isEmpty() ? Term.constant(Kind.NULL, null) : column(indexOf(spelt));
    }

    Term column(int index) {
        Schema.Column column = rows.orElseThrow().columns().get(index);
        return new Term(column, index, Casts.cell(index, column.kind()));
    }

    int indexOf(String spelt) {
        String name = unquoted(spelt);
        List<String> names = names();
        Predicate<String> same = names.contains(name) ? name::equals : name::equalsIgnoreCase;
        int[] found = IntStream.range(0, names.size())
                .filter(index -> same.test(names.get(index)))
                .toArray();
        if (found.length != 1) {
            String table = rows.map(Schema::table).filter(not(String::isEmpty)).orElse("the source");
            throw new MistakeException(table + (found.length == 0 ? " has no column " : " has several columns named ")
                    + name + "; its columns are " + String.join(", ", names));
        }
        return found[0];
    }

    /** A table's own name, or a file's path. */
    Term sourceName(Call call) {
        call.count(0, 0);
        String table = rows.map(Schema::name).orElse("");
        return Term.of(Kind.TEXT, row -> table.isEmpty() ? row.place().source() : table);
    }

    Term loadTime(Call call) {
        call.count(0, 0);
        timed = true;
        return Term.constant(Kind.INSTANT, loadTime);
    }

    /** Whether the load's time was asked for since the last call. */
    boolean takeTimed() {
        boolean was = timed;
        timed = false;
        return was;
    }

    Optional<String> key() {
        return key;
    }
}
