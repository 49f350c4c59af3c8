package io.dataxosgi.engine.history;

import com.google.gson.JsonArray;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** The rows read over time, in a bounded number of points: whenever it is full, every other one goes. */
final class RowsOverTime {
    private static final int MOST_POINTS = 120;

    private record Point(long millis, long records) {}

    private final long startNanos;
    private List<Point> points = new ArrayList<>(List.of(new Point(0, 0)));
    private long stepMillis = 900;

    RowsOverTime(long startNanos) {
        this.startNanos = startNanos;
    }

    void add(long nanos, long records) {
        long millis = TimeUnit.NANOSECONDS.toMillis(nanos - startNanos);
        if (millis - points.get(points.size() - 1).millis() >= stepMillis) {
            points.add(new Point(millis, records));
        }
        if (points.size() > MOST_POINTS) {
            List<Point> all = points;
            points = new ArrayList<>(IntStream.rangeClosed(0, MOST_POINTS / 2)
                    .mapToObj(i -> all.get(2 * i))
                    .toList());
            stepMillis *= 2;
        }
    }

    /** Pairs of seconds and rows. */
    JsonArray toJson() {
        JsonArray json = new JsonArray();
        for (Point point : points) {
            JsonArray pair = new JsonArray();
            pair.add(BigDecimal.valueOf(point.millis(), 3));
            pair.add(point.records());
            json.add(pair);
        }
        return json;
    }
}
