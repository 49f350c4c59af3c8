package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.MixedRows;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A backlog of changes between two servers of PostgreSQL. Each entrant gets a copy of one slot, and of one target. */
final class MirrorContests extends Contests {
    private static final String CHECKSUM = "select count(*), sum(hashtextextended(t::text, 0)) from t";

    /** Half of them insert, a quarter update, and a quarter delete. */
    private final long changes;

    MirrorContests(Stage stage) {
        super(stage);
        changes = mixed.rows() / 2;
    }

    @Override
    void addTo(Map<String, Contest.SetUp> all) {
        all.put("Mirror: transactions of 4 changes", job -> backlog(job, 1));
        all.put("Mirror: transactions of 10,000 changes", job -> backlog(job, 2500));
    }

    private Contest backlog(String job, int updatesEach) throws IOException {
        DatabaseServer server = ServerKind.POSTGRESQL.start("--wal_level=logical");
        stage.keep(server);
        Postgres from = new Postgres(server, stage.shell);
        Postgres to = new Postgres(stage.postgresql, stage.shell);
        String live = server.database();
        stage.shell.run(data.psql("\\copy (select * from source where id <= " + changes + " order by id) to seed.txt"));
        from.query(
                live,
                "create table t (" + MixedRows.POSTGRESQL_COLUMNS + ", primary key (id))",
                "create table seed (like t including all)",
                "\\copy seed from seed.txt",
                "insert into t select * from seed where id <= " + changes / 2,
                "vacuum analyze");
        dropTarget(to);
        to.query("postgres", "create database mirrored");
        Entrant ours =
                jobs.command(Jobs.OURS, "mirror --include t " + from.address(live) + " " + to.address("mirrored"));
        stage.shell.run(ours.script());
        to.query("postgres", "drop database if exists copied", "create database copied template mirrored");
        String slot = from.query(live, "select slot_name from pg_replication_slots");
        from.query(
                live,
                "select pg_copy_logical_replication_slot('" + slot + "', 'kept')",
                "set synchronous_commit = off",
                workload(updatesEach),
                "checkpoint");

        String caughtUp = Postgres.awaiting("select from t where id = " + changes);
        String subscribe =
                "create subscription peer connection %s publication %s with (create_slot = false, slot_name = %<s, copy_data = false)"
                        .formatted(from.address(live), slot);
        List<Entrant> entrants = new ArrayList<>(
                List.of(Entrant.tool("Logical replication", to.script("mirrored", subscribe, caughtUp)), ours));
        stage.options
                .path("debezium")
                .ifPresent(program -> entrants.add(new Entrant(
                        Entrant.Role.PEER,
                        "Debezium",
                        "%s %s %s %s & %s; kill $!; wait $! || true"
                                .formatted(
                                        Shell.quote(program),
                                        from.address(live),
                                        slot,
                                        to.address("mirrored"),
                                        to.script("mirrored", caughtUp)))));
        Runnable reset = () -> {
            dropTarget(to);
            to.query("postgres", "create database mirrored template copied", "checkpoint");
            from.query(
                    live,
                    Postgres.awaiting("select from pg_replication_slots having not bool_or(active)"),
                    "select pg_drop_replication_slot('" + slot + "')",
                    "select pg_copy_logical_replication_slot('kept', '" + slot + "')");
        };
        return new Contest(
                job,
                new Contest.Target(reset, (entrant, values) -> {
                    String check = values ? CHECKSUM : "select count(*) from t";
                    entrant.expect(to.query("mirrored", check), from.query(live, check));
                }),
                entrants);
    }

    /** The updates are scattered, and the last change inserts the highest id. */
    private String workload(int updatesEach) {
        return """
                do $$ begin for n in 0..%1$d / %2$d - 1 loop
                  update t set amount = amount + 1, note = md5(id::text)
                    where id = any (array(select i * 7919::bigint %% %1$d + 1 from generate_series(n * %2$d, (n + 1) * %2$d - 1) i));
                  delete from t where id > %1$d + n * %2$d and id <= %1$d + (n + 1) * %2$d;
                  insert into t select * from seed where id > 2 * (%1$d + n * %2$d) and id <= 2 * (%1$d + (n + 1) * %2$d) order by id;
                  commit;
                end loop; end $$""".formatted(changes / 4, updatesEach);
    }

    private static void dropTarget(Postgres to) {
        if (!to.query("postgres", "select subname from pg_subscription").isEmpty()) {
            to.query(
                    "mirrored",
                    "alter subscription peer disable",
                    "alter subscription peer set (slot_name = none)",
                    "drop subscription peer");
        }
        to.query("postgres", "drop database if exists mirrored with (force)");
    }
}
