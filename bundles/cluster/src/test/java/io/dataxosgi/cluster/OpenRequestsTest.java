package io.dataxosgi.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenRequestsTest {
    @Test
    void aReportCountsAsASignOfLifeOnce() {
        OpenRequests requests = new OpenRequests(2);
        try (OpenRequests.Request request = requests.open(update -> "got " + update)) {
            assertThat(request.isAlive()).isFalse();
            assertThat(requests.tell(request.ticket(), "news")).isEqualTo("got news");
            assertThat(request.isAlive()).isTrue();
            assertThat(request.isAlive()).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource({"1, true", "2, false"})
    void aWorkerThatThisNodeKeepsWaitingIsNotSilent(int threads, boolean otherIsExcused) {
        OpenRequests requests = new OpenRequests(threads);
        List<Boolean> seen = new ArrayList<>();
        AtomicReference<OpenRequests.Request> slow = new AtomicReference<>();
        try (OpenRequests.Request other = requests.open(update -> "");
                OpenRequests.Request request = requests.open(update -> {
                    seen.addAll(List.of(slow.get().isAlive(), slow.get().isAlive(), other.isAlive()));
                    return "";
                })) {
            slow.set(request);
            requests.tell(request.ticket(), "");
        }
        assertThat(seen).containsExactly(true, true, otherIsExcused);
    }

    @Test
    void aClosedOrderIsRefused() {
        OpenRequests requests = new OpenRequests(2);
        OpenRequests.Request request = requests.open(update -> "");
        requests.confirm(request.ticket());
        request.close();
        assertThatThrownBy(() -> requests.confirm(request.ticket())).hasMessageContaining("taken from this node");
        assertThatThrownBy(() -> requests.tell(request.ticket(), "")).hasMessageContaining("taken from this node");
    }
}
