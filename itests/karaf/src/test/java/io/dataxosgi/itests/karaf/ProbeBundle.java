package io.dataxosgi.itests.karaf;

import io.dataxosgi.api.job.Hook;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import java.util.Map;

/** A reader, a writer and a hook that record each call, and fail in the one that the job names. */
public final class ProbeBundle extends JournalingBundle {
    private static final Parameter<String> LABEL = Parameter.text("label", "Shown to the peer.");
    private static final Parameter<String> FAIL_IN =
            Parameter.text("failIn", "The call that fails.").orElse("");

    @Override
    void registerServices() {
        register(Reader.class, new ProbeReader(), Map.of(Plugin.NAME, "probereader"));
        register(Writer.class, new ProbeWriter(), Map.of(Plugin.NAME, "probewriter"));
        register(Hook.class, (job, totals) -> call(failIn(job), "hook", " " + totals.recordsWritten()), Map.of());
    }

    private void call(Config config, String name) {
        call(config.get(FAIL_IN), name, "");
    }

    private void call(String failIn, String name, String detail) {
        boolean ownLoader =
                Thread.currentThread().getContextClassLoader() == getClass().getClassLoader();
        record(name + detail + (ownLoader ? "" : " with a foreign context class loader"));
        if (name.equals(failIn)) {
            throw new IllegalStateException("told to fail in " + name);
        }
    }

    private static String failIn(Map<String, Object> job) {
        return (String) at(job, "job", "jobInfo").get("failIn");
    }

    @SuppressWarnings("unchecked")
    private static Map<String, Object> at(Map<String, Object> json, String... keys) {
        Map<String, Object> object = json;
        for (String key : keys) {
            object = (Map<String, Object>) object.get(key);
        }
        return object;
    }

    private abstract class Probe implements Plugin {
        @Override
        public PluginSpec spec() {
            return PluginSpec.of("Records its calls.", LABEL, FAIL_IN);
        }

        @Override
        public void preHandle(Map<String, Object> job, Context context) {
            call(failIn(job), "preHandle", "");
            at(job, "job", "content", "reader", "parameter").put("label", "edited");
        }

        @Override
        public void postHandle(Map<String, Object> job, Context context) {
            call(failIn(job), "postHandle", "");
        }

        void init(String name, Config config, JobContext context) {
            call(
                    config.get(FAIL_IN),
                    name,
                    " with " + context.peerName() + " " + context.peerConfig().get(LABEL));
        }
    }

    private final class ProbeReader extends Probe implements Reader {
        @Override
        public Job job(Config config, JobContext context) {
            init("reader.init", config, context);
            return new Job() {
                @Override
                public void preCheck() {
                    call(config, "reader.preCheck");
                }

                @Override
                public void prepare() {
                    call(config, "reader.prepare");
                }

                @Override
                public List<Split> split(int advice) {
                    call(config, "reader.split");
                    return List.of(Split.of(State.EMPTY));
                }

                @Override
                public void post() {
                    call(config.get(FAIL_IN), "reader.post", " " + context.messages());
                }

                @Override
                public void close() {
                    call(config, "reader.destroy");
                }
            };
        }

        @Override
        public Task task(Config config, State split, TaskContext context) {
            return out -> {
                call(config, "read");
                context.message("said", "by the reader");
                out.addLong(7);
                out.send();
            };
        }
    }

    private final class ProbeWriter extends Probe implements Writer {
        @Override
        public Job job(Config config, JobContext context) {
            init("writer.init", config, context);
            return new Job() {
                @Override
                public void preCheck() {
                    call(config, "writer.preCheck");
                }

                @Override
                public void prepare() {
                    call(config, "writer.prepare");
                }

                @Override
                public List<Split> split(List<Split> sources) {
                    call(config, "writer.split");
                    return sources;
                }

                @Override
                public void commit(List<State> receipts) {
                    call(config, "writer.commit");
                }

                @Override
                public void abort() {
                    call(config, "writer.abort");
                }

                @Override
                public void post() {
                    call(config.get(FAIL_IN), "writer.post", " " + context.messages());
                }

                @Override
                public void close() {
                    call(config, "writer.destroy");
                }
            };
        }

        @Override
        public Task task(Config config, State split, WriteContext context) {
            return batch -> {
                call(config, "write");
                context.message("said", "by the writer");
            };
        }
    }
}
