# shellcheck shell=sh
# Class-data sharing, which spares each start the parsing and checking of classes. The caller sets $home and $java.
#
# An archive fits one JVM and one place of the jars. So it is not shipped, but made on first use, in the user's cache.

# Sets $archive, to nothing if there is none to be had.
find_shared_classes() {
    archive=
    cache=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}
    case $cache in
        /*) cache=$cache/datax ;;
        *) return 0 ;;
    esac
    [ -d "$cache" ] || (umask 077 && mkdir -p "$cache") 2>/dev/null
    # An archive is code, so one that another user could have written is not taken.
    # shellcheck disable=SC3067 # Every sh in use has -O.
    [ -O "$cache" ] && [ -z "$(find -H "$cache" -prune \( -perm -020 -o -perm -002 \))" ] || return 0

    folder=$cache/$(describe_classes 2>&1 | cksum | tr ' ' -)
    if [ -f "$folder/sum" ] && ! is_whole; then
        rm -rf "$folder"
    fi
    # In a subshell, which finishes even if this one is killed.
    [ -f "$folder/sum" ] || (share_classes) </dev/null >/dev/null 2>&1
    # shellcheck disable=SC2034
    [ ! -f "$folder/sum" ] || archive=$folder/classes.jsa
}

# The JVM knows a jar of the class path by its size and time alone, which two builds can share.
describe_classes() {
    set -- "${home:?}"/lib/felix/*.jar "$home"/lib/felix/bundles/*.jar
    cksum "$@"
    LC_ALL=C TZ=UTC ls -lLn "${java:?}" "$@" "$home/deploy/datax-plugin-postgresql.jar" "$home/deploy/datax-plugin-mysql.jar"
}

# The JVM crashes on an archive that is cut short, as by a power cut.
is_whole() {
    [ "$(cksum <"$folder/classes.jsa")" = "$(cat "$folder/sum")" ]
} 2>/dev/null

# Runs a small job of our own, so that no fault in writing the archive can change the outcome of a user's job.
# The folder stays if this fails, which keeps every later start from trying again until it is cleared away.
share_classes() {
    find "$cache" -mindepth 1 -maxdepth 1 -name '[0-9]*-[0-9]*' -mtime +7 -exec rm -rf {} +
    # An attempt that was cut off has not failed, so the next start may try again.
    [ -z "$(find "$folder/home" -prune -mmin +10)" ] || rm -rf "$folder"
    mkdir "$folder" || return 0
    trap 'rm -rf "$folder"; exit' HUP INT TERM
    mkdir -p "$folder/home/deploy" && cd "$folder/home" || return 0
    # An installation without the operator's hooks and reporters, which must not hear of this job.
    ln -s "$home/lib" lib
    for jar in plugin-stream plugin-txtfile store-local format-text; do
        cp "$home/deploy/datax-$jar.jar" deploy
    done
    # The most used connectors, unless the operator has removed them.
    set --
    for jar in "$home"/deploy/datax-plugin-postgresql.jar "$home"/deploy/datax-plugin-mysql.jar \
        deploy/*txtfile.jar deploy/*local.jar deploy/*text.jar; do
        [ ! -f "$jar" ] || set -- "$@" "$jar"
    done
    "$java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xmx256m -XX:ArchiveClassesAtExit=classes.jsa \
        -Ddatax.home="$PWD" -Ddatax.state="$PWD/state" -Djava.io.tmpdir="$PWD" \
        -cp "$home/lib/felix/*:$home/lib/felix/bundles/*" io.dataxosgi.launcher.Rehearsal \
        "$@" -- run-classic "$home/libexec/rehearsal.json" &&
        cksum <classes.jsa >sum && mv classes.jsa "$folder" && mv sum "$folder"
    rm -rf "${folder:?}/home"
}
