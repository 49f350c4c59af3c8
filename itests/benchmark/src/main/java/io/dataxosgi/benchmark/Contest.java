package io.dataxosgi.benchmark;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;

/** A job that entrants do in turn. The first of them is the measure of the others. */
record Contest(String job, Target target, List<Entrant> entrants) {
    /** A job this short varies so much that it gets more rounds. */
    private static final double SHORT_SECONDS = 1;

    private static final int SHORT_FACTOR = 4;

    /**
     * Where the rows go.
     *
     * @param reset empties it, and leaves no writes over for the next entrant to pay for
     * @param check throws unless it has the right number of rows and, if asked, the right values
     */
    record Target(Runnable reset, BiConsumer<Entrant, Boolean> check) {}

    /** Makes what a contest alone needs, when its turn comes. */
    interface SetUp {
        Contest contest(String job) throws IOException;
    }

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
        for (int round = 1; round <= rounds || (isShort() && round <= SHORT_FACTOR * rounds); round++) {
            for (Entrant entrant : entrants) {
                target.reset().run();
                System.err.printf("%s, round %d, %s: %s%n", job, round, entrant.name(), entrant.run(shell));
                // The peers cut microseconds.
                target.check().accept(entrant, round == 1 && entrant.role() != Entrant.Role.PEER);
            }
        }
    }

    private boolean isShort() {
        return entrants.stream().allMatch(entrant -> entrant.seconds() < SHORT_SECONDS);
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
