package io.dataxosgi.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class RowsOverTimeTest {
    @Test
    void aDayOfSamplesStaysSmallAndStillSpansTheDay() {
        RowsOverTime timeline = new RowsOverTime(0);
        for (long second = 1; second <= 86_400; second++) {
            timeline.add(TimeUnit.SECONDS.toNanos(second), second * 10);
        }

        List<JsonArray> points = timeline.toJson().asList().stream()
                .map(JsonElement::getAsJsonArray)
                .toList();

        assertThat(points)
                .hasSizeBetween(60, 120)
                .allMatch(point -> point.get(1).getAsLong() == point.get(0).getAsLong() * 10);
        assertThat(points.get(0).get(0).getAsLong()).isZero();
        assertThat(points.get(points.size() - 1).get(0).getAsLong()).isGreaterThan(85_000);
    }
}
