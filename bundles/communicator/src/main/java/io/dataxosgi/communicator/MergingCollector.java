package io.dataxosgi.communicator;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Collector;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the latest status of each part, and merges them on demand. */
final class MergingCollector implements Collector {
    private final Address owner;
    private final Map<Address, Communication> parts = new LinkedHashMap<>();
    private @Nullable Communication firstFailure;

    MergingCollector(Address owner) {
        this.owner = owner;
    }

    @Override
    public synchronized void register(Address part) {
        parts.putIfAbsent(part, Communication.waiting(part));
    }

    @Override
    public synchronized void accept(Communication part) {
        Communication known = parts.get(part.address());
        if (known == null) {
            throw new IllegalArgumentException(part.address() + " is not a part of " + owner);
        }
        if (part.attempt() < known.attempt()
                || (part.attempt() == known.attempt() && known.state().isFinal())) {
            return;
        }
        parts.put(part.address(), part);
        if (firstFailure == null && part.state().isFinal() && part.state() != RunState.SUCCEEDED) {
            firstFailure = part;
        }
    }

    @Override
    public synchronized Communication collect() {
        Map<Counter, Long> counters = new EnumMap<>(Counter.class);
        Map<String, List<String>> messages = new LinkedHashMap<>();
        boolean finished = true;
        for (Communication part : parts.values()) {
            part.counters().forEach((counter, value) -> counters.merge(counter, value, Long::sum));
            part.messages()
                    .forEach((key, values) -> messages.computeIfAbsent(key, k -> new ArrayList<>())
                            .addAll(values));
            finished &= part.state().isFinal();
        }
        List<Communication> latest = List.copyOf(parts.values());
        if (firstFailure != null) {
            return new Communication(owner, 1, RunState.FAILED, counters, messages, firstFailure.error(), latest);
        }
        return new Communication(
                owner, 1, finished ? RunState.SUCCEEDED : RunState.RUNNING, counters, messages, null, latest);
    }
}
