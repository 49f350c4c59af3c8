package io.dataxosgi.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A way to do a job, and what it has taken so far. */
record Entrant(Role role, String name, String script, List<Sample> samples) {
    /** The file with what the latest run printed. */
    static final String OUTPUT = "output.txt";

    enum Role {
        NATIVE,
        OURS,
        EARLIER,
        PEER
    }

    /** CPU time and memory are those of the entrant's processes, without the servers. */
    record Sample(double seconds, double cpuSeconds, double megabytes) {}

    Entrant(Role role, String name, String script) {
        this(role, name, script, new ArrayList<>());
    }

    static Entrant tool(String name, String script) {
        return new Entrant(Role.NATIVE, name, script);
    }

    /** Measures from the first launch to the last exit. */
    Sample run(Shell shell) {
        long start = System.nanoTime();
        String output = shell.run(script, "/usr/bin/time", "-o", "time.txt", "-f", "%U %S %M");
        double seconds = (System.nanoTime() - start) / 1e9;
        shell.save(OUTPUT, output);
        double[] figures = Stream.of(shell.run("cat time.txt").split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        Sample sample = new Sample(seconds, figures[0] + figures[1], figures[2] / 1024);

        samples.add(sample);
        return sample;
    }

    double seconds() {
        return median(Sample::seconds);
    }

    double median(ToDoubleFunction<Sample> figure) {
        return median(samples.stream().mapToDouble(figure));
    }

    static double median(DoubleStream figures) {
        double[] sorted = figures.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** Fails unless the entrant has left what it should. */
    void expect(String found, String expected) {
        if (!found.equals(expected)) {
            throw new IllegalStateException(name + " left " + found + ", not " + expected);
        }
    }
}
