package io.dataxosgi.cluster;

import io.dataxosgi.spi.JobException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A node's {@code etc/io.dataxosgi.cluster.cfg}.
 *
 * @param capacity the number of channels that keep it fully busy
 * @param recordsPerSecond 0 for no limit
 */
record NodeSettings(Network network, int capacity, long recordsPerSecond) {
    static final String PID = "io.dataxosgi.cluster";
    static final String FILE = "etc/" + PID + ".cfg";

    private static final Pattern ADDRESS = Pattern.compile("[^\\s,]+:[0-9]{1,5}");

    /**
     * What a node can change only by joining again.
     *
     * @param address as HOST:PORT, and so are the members
     */
    record Network(String address, int dataPort, List<String> members, Duration failureTime, Path keys) {
        static String host(String address) {
            return address.substring(0, address.lastIndexOf(':')).replaceAll("[\\[\\]]", "");
        }

        static int port(String address) {
            return Integer.parseInt(address.substring(address.lastIndexOf(':') + 1));
        }
    }

    /** Throws a {@link JobException} that names the faulty key. */
    static NodeSettings of(Map<String, Object> values, Path etc) {
        if (!values.containsKey("address")) {
            throw new JobException(
                    "this node has no address in " + FILE
                            + "; write the nodes' folders with \"datax cluster init\", and copy the files of this one's into etc/");
        }
        String address = address("address", String.valueOf(values.get("address")));
        List<String> members = Stream.of(
                        String.valueOf(values.getOrDefault("members", address)).split(","))
                .map(member -> address("members", member))
                .toList();
        int dataPort = (int) number(values, "dataPort", 1024, 65_535, 47_100);
        Duration failureTime = Duration.ofSeconds(number(values, "failureSeconds", 1, 3600, 10));
        return new NodeSettings(
                new Network(address, dataPort, members, failureTime, etc.resolve("cluster.p12")),
                (int) number(values, "capacity", 1, 1024, Runtime.getRuntime().availableProcessors()),
                number(values, "maxRecordsPerSecond", 0, Integer.MAX_VALUE, 0));
    }

    private static String address(String key, String text) {
        String address = text.strip();
        if (!ADDRESS.matcher(address).matches() || Network.port(address) < 1024 || Network.port(address) > 65_535) {
            throw new JobException(
                    FILE + ": " + key + ": \"" + address + "\" is not HOST:PORT, with a port from 1024 to 65535");
        }
        return address;
    }

    private static long number(Map<String, Object> values, String key, long least, long most, long absent) {
        String text = String.valueOf(values.getOrDefault(key, absent)).strip();
        if (!text.matches("[0-9]{1,10}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw new JobException(
                    FILE + ": " + key + " = " + text + "; give a whole number from " + least + " to " + most);
        }
        return Long.parseLong(text);
    }
}
