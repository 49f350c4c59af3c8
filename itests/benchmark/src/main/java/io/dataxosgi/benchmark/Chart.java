package io.dataxosgi.benchmark;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** The contests that have a tool or a peer, as bars in SVG. */
final class Chart {
    private static final int LEFT = 150;
    private static final int LONGEST_BAR = 480;
    private static final int LINE = 18;

    private Chart() {}

    static String of(List<Contest> contests) {
        StringBuilder bars = new StringBuilder();
        int y = 0;
        for (Contest contest : contests) {
            if (contest.entrants().stream()
                    .map(Entrant::role)
                    .allMatch(EnumSet.of(Entrant.Role.OURS, Entrant.Role.EARLIER)::contains)) {
                continue;
            }
            double longest = contest.entrants().stream()
                    .mapToDouble(Entrant::seconds)
                    .max()
                    .orElseThrow();
            y += LINE + LINE / 2;
            bars.append("<text x='10' y='%d' font-weight='bold'>%s</text>\n".formatted(y, contest.job()));
            for (Entrant entrant : contest.entrants()) {
                y += LINE;
                bars.append(bar(entrant, y, Math.round(LONGEST_BAR * entrant.seconds() / longest)));
            }
        }
        return """
                <svg xmlns='http://www.w3.org/2000/svg' width='700' height='%d' font-family='sans-serif' font-size='12'>
                <title>Seconds for each job; shorter is better</title>
                <rect width='100%%' height='100%%' fill='white'/>
                %s</svg>
                """.formatted(y + LINE, bars);
    }

    private static String bar(Entrant entrant, int y, long width) {
        String colour = switch (entrant.role()) {
            case OURS -> "#0b6bcb";
            case EARLIER -> "#85b5e5";
            case NATIVE -> "#555555";
            case PEER -> "#bbbbbb";
        };
        String time = String.format(Locale.ROOT, "%.1f s", entrant.seconds());
        return "<text x='20' y='%d'>%s</text>".formatted(y, entrant.name())
                + "<rect x='%d' y='%d' width='%d' height='13' fill='%s'/>".formatted(LEFT, y - 11, width, colour)
                + "<text x='%d' y='%d'>%s</text>\n".formatted(LEFT + width + 6, y, time);
    }
}
