package io.dataxosgi.engine.execution;

import com.google.gson.FormattingStyle;
import com.google.gson.stream.JsonWriter;
import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.RunStatus;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a run ended.
 *
 * @param repeated the run that had succeeded with the request's key, if this one therefore did nothing
 */
record Report(
        String id,
        Communication totals,
        boolean dryRun,
        List<String> errors,
        Map<String, Long> warnings,
        List<String> notes,
        Map<String, String> plugins,
        ZonedDateTime started,
        Duration elapsed,
        Duration transferTime,
        Map<String, Duration> trace,
        Duration cpuTime,
        long gcCount,
        Duration gcTime,
        Optional<Path> logFile,
        Optional<String> resumes,
        boolean oneSnapshot,
        Optional<Path> rejectedFile,
        Map<String, Long> rejectedReasons,
        Optional<RunStatus> repeated)
        implements JobReport {
    static Report repeating(RunStatus run) {
        return new Report(
                run.id(),
                Communication.waiting(Address.ofJob(run.id())).withState(RunState.SUCCEEDED, null),
                false,
                List.of(),
                Map.of(),
                List.of("Run " + run.id() + " has already succeeded with this idempotency key; nothing was done."),
                run.plugins(),
                run.started().orElse(run.submitted()).atZone(ZoneOffset.UTC),
                Duration.ZERO,
                Duration.ZERO,
                Map.of(),
                Duration.ZERO,
                0,
                Duration.ZERO,
                run.logFile(),
                Optional.empty(),
                false,
                run.rejectedFiles().stream().findFirst(),
                Map.of(),
                Optional.of(run));
    }

    @Override
    public boolean isRepeat() {
        return repeated.isPresent();
    }

    @Override
    public String toJson() {
        if (repeated.isPresent()) {
            return repeated.get().toJson(true);
        }
        StringWriter text = new StringWriter();
        try (JsonWriter json = new JsonWriter(text)) {
            json.setFormattingStyle(FormattingStyle.PRETTY);
            json.beginObject();
            json.name("id").value(id);
            json.name("state").value(totals.state().name());
            json.name("dryRun").value(dryRun);
            json.name("recordsRead").value(totals.recordsRead());
            json.name("recordsWritten").value(totals.recordsWritten());
            json.name("recordsDirty").value(totals.recordsDirty());
            json.name("recordsFiltered").value(totals.recordsFiltered());
            json.name("valuesRounded").value(totals.valuesRounded());
            json.name("bytesRead").value(totals.bytesRead());
            json.name("started")
                    .value(started.truncatedTo(ChronoUnit.MILLIS).format(DateTimeFormatter.ISO_OFFSET_DATE_TIME));
            json.name("seconds").value(BigDecimal.valueOf(elapsed.toMillis(), 3));
            json.name("error").value(totals.error());
            json.name("resumes").value(resumes.orElse(null));
            json.name("oneSnapshot").value(oneSnapshot);
            json.name("rejectedFile").value(rejectedFile.map(Path::toString).orElse(null));
            json.name("rejectedReasons").beginObject();
            for (Map.Entry<String, Long> reason : rejectedReasons.entrySet()) {
                json.name(reason.getKey()).value(reason.getValue());
            }
            json.endObject().name("warnings").beginArray();
            for (Map.Entry<String, Long> warning : warnings.entrySet()) {
                json.beginObject().name("message").value(warning.getKey());
                json.name("count").value(warning.getValue()).endObject();
            }
            json.endArray().name("plugins").beginObject();
            for (Map.Entry<String, String> plugin : plugins.entrySet()) {
                json.name(plugin.getKey()).value(plugin.getValue());
            }
            json.endObject().name("logFile").value(logFile.map(Path::toString).orElse(null));
            json.endObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
