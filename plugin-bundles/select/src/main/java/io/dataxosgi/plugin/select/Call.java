package io.dataxosgi.plugin.select;

import io.dataxosgi.spi.row.Kind;
import java.util.List;
import java.util.stream.IntStream;

/** A call of a function, with the checks of its arguments. */
record Call(String name, List<Term> arguments, Casts casts) {
    /** The arguments as some kinds, of which the last few may be left out. */
    List<Term> as(int optional, Kind... kinds) {
        count(kinds.length - optional, kinds.length);
        return IntStream.range(0, arguments.size())
                .mapToObj(index -> casts.to(kinds[index], arguments.get(index)))
                .toList();
    }

    List<Term> count(int least, int most) {
        if (arguments.size() < least || arguments.size() > most) {
            String wanted = least == most
                    ? "" + least
                    : most == Integer.MAX_VALUE ? "at least " + least : least + " to " + most;
            throw new MistakeException(
                    name + " takes " + wanted + (most == 1 ? " argument" : " arguments") + ", not " + arguments.size());
        }
        return arguments;
    }

    /** An argument that must be written out. */
    String constantText(int index) {
        return arguments
                .get(index)
                .constant()
                .filter(String.class::isInstance)
                .map(Object::toString)
                .orElseThrow(() -> new MistakeException(
                        "argument " + (index + 1) + " of " + name + " must be a text in single quotes"));
    }
}
