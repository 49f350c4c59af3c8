package io.dataxosgi.benchmark;

import java.util.Map;

/** A group of contests, and the rows and plugins that most of them use. */
abstract class Contests {
    final Stage stage;
    final Data data;
    final Jobs jobs;
    final Shape mixed;
    final Jobs.Plugin csv;
    final Jobs.Plugin source;
    final Jobs.Plugin target;

    Contests(Stage stage) {
        this.stage = stage;
        data = stage.data;
        jobs = stage.jobs;
        mixed = data.mixed;
        csv = jobs.csv(mixed);
        source = jobs.postgresql("reader", mixed.name(), Jobs.SPLIT);
        target = jobs.postgresql("writer", mixed.target(), "");
    }

    /** Adds each by its name. */
    abstract void addTo(Map<String, Contest.SetUp> all);
}
