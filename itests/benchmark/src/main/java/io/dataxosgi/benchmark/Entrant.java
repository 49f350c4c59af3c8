package io.dataxosgi.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A way to do a job: processes that run side by side. */
record Entrant(String name, List<ProcessBuilder> processes, List<Double> seconds) {
    Entrant(String name, List<ProcessBuilder> processes) {
        this(name, processes, new ArrayList<>());
    }

    /** Takes the time from the first launch to the last exit. */
    double run() throws IOException, InterruptedException {
        long start = System.nanoTime();
        List<Process> running = new ArrayList<>();
        for (ProcessBuilder command : processes) {
            running.add(command.redirectErrorStream(true).start());
        }
        for (Process process : running) {
            Psql.outputOf(process);
        }
        double taken = (System.nanoTime() - start) / 1e9;
        seconds.add(taken);
        return taken;
    }

    double median() {
        List<Double> sorted = seconds.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
