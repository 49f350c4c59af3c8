package io.dataxosgi.format.text;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import java.util.Optional;

/** The options by which {@code copy} is told what a file leaves open. Each method fails on a wrong value. */
record CopyOptions(Endpoint endpoint) {
    boolean namesDelimiter() {
        return endpoint.option("delimiter").isPresent();
    }

    Optional<Integer> skipLines() {
        return checked("skip-lines", "\\d{1,9}", "a number of lines").map(Integer::valueOf);
    }

    Optional<Boolean> header() {
        return either("header", "yes", "no");
    }

    boolean hasHeader() {
        return header().orElse(true);
    }

    Optional<Boolean> decimalPoint() {
        return checked("decimal", "[.,]", "'.' or ','").map("."::equals);
    }

    Optional<Boolean> dayFirst() {
        return either("date-order", "dmy", "mdy");
    }

    /** Empty if nothing says whether a row with no values is one. */
    Optional<Boolean> skipsBlankRows(TableStart start) {
        return either("blank-rows", "skip", "keep").or(() -> Optional.of(true).filter(skip -> start.ofSpreadsheet()));
    }

    String nullFormat() {
        return endpoint.option("null").orElse("");
    }

    boolean keepsTotals() {
        return checked("totals", "keep", "keep").isPresent();
    }

    private Optional<Boolean> either(String option, String yes, String no) {
        return checked(option, yes + "|" + no, yes + " or " + no).map(yes::equals);
    }

    private Optional<String> checked(String option, String regex, String words) {
        Optional<String> value = endpoint.option(option);
        if (value.isPresent() && !value.get().matches(regex)) {
            throw new JobException("--" + option + " takes " + words + ", not " + Settings.show(value.get()));
        }
        return value;
    }
}
