package io.dataxosgi.benchmark;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;

/** A job that entrants do in turn. The first of them is the measure of the others. */
record Contest(String job, Target target, List<Entrant> entrants) {

    /**
     * Where the rows go.
     *
     * @param reset empties it, and leaves no writes over for the next entrant to pay for
     * @param check throws unless it has the right number of rows and, if asked, the right values
     */
    record Target(Runnable reset, BiConsumer<Entrant, Boolean> check) {}

    Contest(String job, Target target, Entrant... entrants) {
        this(job, target, List.of(entrants));
    }

    Contest without(String name) {
        List<Entrant> others = entrants.stream()
                .filter(entrant -> !entrant.name().equals(name))
                .toList();
        return new Contest(job, target, others);
    }

    void run(Shell shell, int rounds) {
        for (int round = 1; round <= rounds; round++) {
            for (Entrant entrant : entrants) {
                target.reset().run();
                System.err.printf("%s, round %d, %s: %s%n", job, round, entrant.name(), entrant.run(shell));
                // The peers cut microseconds.
                target.check().accept(entrant, round == 1 && entrant.role() != Entrant.Role.PEER);
            }
        }
    }

    /** How many times as long as ours, the last before it, a peer or an earlier release takes; empty for any other. */
    OptionalDouble lag(Entrant rival) {
        if (rival.role() != Entrant.Role.PEER && rival.role() != Entrant.Role.EARLIER) {
            return OptionalDouble.empty();
        }
        return entrants.subList(0, entrants.indexOf(rival)).stream()
                .filter(ours -> ours.role() == Entrant.Role.OURS)
                .mapToDouble(ours -> rival.seconds() / ours.seconds())
                .reduce((first, second) -> second);
    }
}
