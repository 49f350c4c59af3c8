package io.dataxosgi.benchmark;

import java.util.List;

/** A job that entrants do in turn. The first of them is the measure of the others. */
record Contest(String job, Target target, List<Entrant> entrants) {
    /** A peer that takes this much longer than the other runs only once. */
    private static final double CLEARLY_SLOWER = 1.15;

    /** Where the rows go. */
    interface Target {
        /** Empties it, and leaves no writes over for the next entrant to pay for. */
        void reset();

        /** Throws unless it has the right number of rows and, if asked, the right values. */
        void check(Entrant entrant, boolean values);
    }

    void run(Shell shell, int rounds) {
        for (int round = 1; round <= rounds; round++) {
            for (Entrant entrant : entrants) {
                if (round > 1 && isOutrun(entrant)) {
                    continue;
                }
                target.reset();
                System.err.printf("%s, round %d, %s: %s%n", job, round, entrant.name(), entrant.run(shell));
                // The peers cut microseconds.
                target.check(entrant, round == 1 && entrant.role() != Entrant.Role.PEER);
            }
        }
    }

    private boolean isOutrun(Entrant entrant) {
        return entrant.role() == Entrant.Role.PEER
                && entrants.stream()
                        .anyMatch(other -> other.role() == Entrant.Role.PEER
                                && CLEARLY_SLOWER * other.samples().get(0).seconds()
                                        < entrant.samples().get(0).seconds());
    }
}
