package io.dataxosgi.engine.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.spi.row.Kind;
import java.time.LocalDate;

/** Writes booleans, whole numbers and dates as text, into one reused array, from its end backwards. */
final class AsciiText {
    private static final byte[] TRUE = "true".getBytes(US_ASCII);
    private static final byte[] FALSE = "false".getBytes(US_ASCII);

    private final byte[] bytes = new byte[48];
    private int start;

    Cell truth(Cell cell) {
        byte[] word = cell.bits() == 0 ? FALSE : TRUE;
        return cell.set(Kind.TEXT, word, 0, word.length);
    }

    Cell whole(Cell cell) {
        start = bytes.length;
        // Counted in negatives, as the least long has no positive twin.
        long rest = cell.bits() < 0 ? cell.bits() : -cell.bits();
        do {
            long higher = rest / 10;
            prepend((char) ('0' + (higher * 10 - rest)));
            rest = higher;
        } while (rest != 0);
        if (cell.bits() < 0) {
            prepend('-');
        }
        return finish(cell);
    }

    /** Writes a cell of a date kind; an instant in UTC. */
    Cell date(Cell cell) {
        start = bytes.length;
        long bits = cell.bits();
        switch (cell.kind()) {
            case DATE -> day(bits);
            case TIME -> time((int) (bits / Dates.NANOS_PER_SECOND), (int) (bits % Dates.NANOS_PER_SECOND));
            default -> {
                time(Math.floorMod(bits, Dates.SECONDS_PER_DAY), cell.nano());
                prepend(' ');
                day(Math.floorDiv(bits, Dates.SECONDS_PER_DAY));
            }
        }
        return finish(cell);
    }

    private void day(long epochDay) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        digits(date.getDayOfMonth(), 2);
        prepend('-');
        digits(date.getMonthValue(), 2);
        prepend('-');
        int year = date.getYear();
        digits(Math.abs(year), 4);
        if (year < 0 || year > 9999) {
            prepend(year < 0 ? '-' : '+');
        }
    }

    private void time(int secondOfDay, int nano) {
        if (nano != 0) {
            if (nano % 1_000_000 == 0) {
                digits(nano / 1_000_000, 3);
            } else if (nano % 1000 == 0) {
                digits(nano / 1000, 6);
            } else {
                digits(nano, 9);
            }
            prepend('.');
        }
        digits(secondOfDay % 60, 2);
        prepend(':');
        digits(secondOfDay / 60 % 60, 2);
        prepend(':');
        digits(secondOfDay / 3600, 2);
    }

    private void digits(int value, int fewest) {
        for (int rest = value, count = 0; rest != 0 || count < fewest; rest /= 10, count++) {
            prepend((char) ('0' + rest % 10));
        }
    }

    private void prepend(char character) {
        bytes[--start] = (byte) character;
    }

    private Cell finish(Cell cell) {
        return cell.set(Kind.TEXT, bytes, start, bytes.length - start);
    }
}
