# shellcheck shell=sh
# What classes.sh needs to make the archive of bin/datax. The caller sets $home and $java.

# The JVM knows a jar of the class path by its size and time alone, which two builds can share.
describe_classes() {
    set -- "${home:?}"/lib/felix/*.jar "$home"/lib/felix/bundles/*.jar
    cksum "$@"
    LC_ALL=C TZ=UTC ls -lLn "${java:?}" "$@" "$home/deploy/datax-plugin-postgresql.jar" "$home/deploy/datax-plugin-mysql.jar"
}

# Runs small jobs in an installation without the operator's hooks and reporters, which must not hear of them.
rehearse() {
    mkdir deploy && ln -s "$home/lib" lib && cp "$home"/libexec/rehearsal.* . || return
    for jar in plugin-stream plugin-txtfile plugin-file plugin-sqlite store-local format-text format-json format-parquet; do
        cp "$home/deploy/datax-$jar.jar" deploy
    done
    # The most used connectors, unless the operator has removed them.
    set --
    for jar in "$home"/deploy/datax-plugin-postgresql.jar "$home"/deploy/datax-plugin-mysql.jar \
        deploy/*sqlite.jar deploy/*txtfile.jar deploy/*local.jar deploy/*text.jar; do
        [ ! -f "$jar" ] || set -- "$@" "$jar"
    done
    nice "$java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmx256m -XX:ArchiveClassesAtExit=classes.jsa \
        -Ddatax.home="$PWD" -Ddatax.state="$PWD/state" -Djava.io.tmpdir="$PWD" \
        -cp "$home/lib/felix/*:$home/lib/felix/bundles/*" io.dataxosgi.launcher.Rehearsal "$@"
}
