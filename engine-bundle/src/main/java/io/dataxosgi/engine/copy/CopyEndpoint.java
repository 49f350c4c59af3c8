package io.dataxosgi.engine.copy;

import io.dataxosgi.api.job.CopyRequest;
import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Endpoint.Existing;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** One side of a {@code copy}. It remembers what its plugin has asked for. */
final class CopyEndpoint implements Endpoint {
    private final CopyRequest request;
    private final CopyLogin login;
    private final Map<String, String> options;
    private final Map<String, Object> keys = new LinkedHashMap<>();
    private final Peer peer;
    private final Set<String> asked = new HashSet<>();
    private boolean oneChannel;

    /** What one side may know of the other. */
    record Peer(String sourceName, boolean goesToFiles, Supplier<List<Schema.Column>> targetColumns) {}

    /** Takes {@code reader} or {@code writer}, and the options for that side. */
    CopyEndpoint(CopyRequest request, String kind, CopyLogin login, Map<String, String> options, Peer peer) {
        this.request = request;
        this.login = login;
        this.options = options;
        this.peer = peer;
        new TreeMap<>(options).forEach((name, value) -> {
            if (name.startsWith(kind + ".")) {
                keys.put(name.substring(kind.length() + 1), value);
            }
        });
    }

    boolean wasAskedFor(String option) {
        return asked.contains(option) && options.containsKey(option);
    }

    boolean needsOneChannel() {
        return oneChannel;
    }

    CopyLogin login() {
        return login;
    }

    /** A plugin's parameters, with the keys that the user sets over them. */
    Map<String, Object> completed(Map<String, Object> parameters) {
        Map<String, Object> all = new LinkedHashMap<>(parameters);
        all.putAll(keys);
        return all;
    }

    @Override
    public Config config(Map<String, Object> parameters) {
        return ObjectConfig.of("copy", completed(parameters));
    }

    @Override
    public Optional<String> option(String name) {
        asked.add(name);
        return Optional.ofNullable(options.get(name));
    }

    @Override
    public void useOneChannel() {
        oneChannel = true;
    }

    @Override
    public String address() {
        return login.address();
    }

    @Override
    public String location() {
        return login.location();
    }

    @Override
    public Optional<String> user() {
        return login.user();
    }

    @Override
    public Optional<String> password(String... variables) {
        return login.password(variables);
    }

    @Override
    public Optional<String> variable(String name) {
        return login.variable(name);
    }

    @Override
    public String sourceName() {
        return peer.sourceName();
    }

    @Override
    public boolean goesToFiles() {
        return peer.goesToFiles();
    }

    @Override
    public List<Schema.Column> targetColumns() {
        return peer.targetColumns().get();
    }

    @Override
    public Existing existing() {
        return request.existing();
    }

    @Override
    public void note(String line) {
        request.terminal().note(line);
    }
}
