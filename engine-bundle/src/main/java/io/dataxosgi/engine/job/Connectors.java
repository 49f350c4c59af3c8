package io.dataxosgi.engine.job;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.plugin.PluginContext;
import io.dataxosgi.engine.task.GroupPlan;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The job-wide parts of the reader and the writer, called in DataX's order. */
final class Connectors {
    private final Job job;
    private final Bound<Reader> reader;
    private final Bound<Writer> writer;
    private final Cancellation cancellation;
    private final StatusFeed status;
    private final Outcome outcome;
    private final Side readerContext;
    private final Side writerContext;
    private Reader.@Nullable Job source;
    private Writer.@Nullable Job target;
    private Writer.Delivery delivery = Writer.Delivery.DIRECT;
    private List<Schema> schemas = List.of();
    private boolean uncommitted;

    Connectors(Job job, Cancellation cancellation, StatusFeed status, Outcome outcome) {
        this.job = job;
        this.reader = job.reader();
        this.writer = job.writer();
        this.cancellation = cancellation;
        this.status = status;
        this.outcome = outcome;
        this.readerContext = new Side(writer);
        this.writerContext = new Side(reader);
    }

    void init() {
        source = reader.call("init", () -> reader.plugin().job(reader.config(), readerContext));
        if (job.transformers().isEmpty()) {
            schemas = reader.call("init", () -> List.copyOf(source().schemas()));
        }
        target = writer.call("init", () -> writer.plugin().job(writer.config(), writerContext));
        delivery = writer.call("init", target()::delivery);
    }

    void preCheck() {
        reader.run("preCheck", source()::preCheck);
        writer.run("preCheck", target()::preCheck);
    }

    void prepare() {
        reader.run("prepare", source()::prepare);
        uncommitted = true;
        writer.run("prepare", target()::prepare);
    }

    List<GroupPlan> split() {
        List<Split> sources = reader.call("split", () -> List.copyOf(source().split(job.channels())));
        if (sources.isEmpty()) {
            throw new JobException(reader.name() + " made no split; this is a fault of the plugin");
        }
        List<Split> targets = writer.call("split", () -> List.copyOf(target().split(sources)));
        if (targets.size() != sources.size()) {
            throw new JobException(writer.name() + " made " + targets.size() + " splits for the reader's "
                    + sources.size() + "; this is a fault of the plugin");
        }
        return Assignment.deal(sources, targets, job.channels(), job.core().channelsPerGroup(), new Random());
    }

    Writer.Delivery delivery() {
        return delivery;
    }

    void commit(List<State> receipts) {
        writerContext.shield();
        writer.run("commit", () -> target().commit(receipts));
        uncommitted = false;
        writerContext.cancelWith(cancellation);
    }

    void post() {
        writer.run("post", target()::post);
        reader.run("post", source()::post);
    }

    /** Each step runs whatever became of the one before. */
    void destroy() {
        readerContext.shield();
        writerContext.shield();
        if (uncommitted) {
            cleanUp(writer, "abort", target()::abort);
            if (delivery == Writer.Delivery.STAGED) {
                outcome.nothingWasWritten();
            }
        }
        if (target != null) {
            cleanUp(writer, "destroy", target::close);
        }
        if (source != null) {
            cleanUp(reader, "destroy", source::close);
        }
    }

    private void cleanUp(Bound<?> plugin, String phase, Bound.Action step) {
        try {
            plugin.run(phase, step);
        } catch (Throwable e) {
            outcome.fail(e);
        }
    }

    private Reader.Job source() {
        return requireNonNull(source, "the reader has no job");
    }

    private Writer.Job target() {
        return requireNonNull(target, "the writer has no job");
    }

    private final class Side extends PluginContext implements JobContext {
        private final Bound<?> peer;

        Side(Bound<?> peer) {
            super(job.environment(), cancellation);
            this.peer = peer;
        }

        @Override
        public String peerName() {
            return peer.name();
        }

        @Override
        public Config peerConfig() {
            return peer.config();
        }

        @Override
        public List<Schema> sourceSchemas() {
            return schemas;
        }

        @Override
        public Map<String, List<String>> messages() {
            return status.totals().messages();
        }

        @Override
        public void note(String line) {
            outcome.note(line);
        }
    }
}
