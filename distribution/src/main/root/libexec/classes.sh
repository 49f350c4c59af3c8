# shellcheck shell=sh
# Class-data sharing, which spares each start the parsing and checking of classes. The caller defines two functions:
# describe_classes prints all that an archive depends on, and rehearse writes classes.jsa in the current folder.
#
# An archive fits one JVM and one place of the jars. So it is not shipped, but made after a first use, in the user's cache.

# Sets $archive, to nothing if there is none yet. One is then made beside this command, and may end after it.
find_shared_classes() {
    archive=
    find_classes_folder || return 0
    # shellcheck disable=SC2034
    [ ! -f "$folder/sum" ] || { archive=$folder/classes.jsa && return 0; }

    # An attempt that was cut off has not failed, so a later start may try again.
    [ -z "$(find "$folder"/home* -prune -mmin +10 2>/dev/null)" ] || rm -rf "$folder"
    mkdir "$folder" 2>/dev/null || return 0
    # It must hold none of the caller's pipes or locks.
    (exec </dev/null >/dev/null 2>&1 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&- && share_classes "$folder/home" &)
}

# Makes the archive unless it is there, and waits for it.
prepare_shared_classes() {
    find_classes_folder || fail 1 "cannot keep classes in ${cache:-a cache}; set XDG_CACHE_HOME to a folder that only you may write to"
    [ -f "$folder/sum" ] || (share_classes "$folder/home.$$") >/dev/null 2>&1
    [ -f "$folder/sum" ] || fail 1 "cannot make the archive in $folder; check for a full disk. Jobs run without it too"
}

# Sets $cache and $folder, or fails if there is no place for an archive.
find_classes_folder() {
    cache=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}
    case $cache in
        /*) cache=$cache/datax ;;
        *) return 1 ;;
    esac
    [ -d "$cache" ] || (umask 077 && mkdir -p "$cache") 2>/dev/null
    # An archive is code, so one that another user could have written is not taken.
    # shellcheck disable=SC3067 # Every sh in use has -O.
    [ -O "$cache" ] && [ -z "$(find -H "$cache" -prune \( -perm -020 -o -perm -002 \))" ] || return 1

    folder=$cache/$(describe_classes 2>&1 | cksum | tr ' ' -)
    if [ -f "$folder/sum" ] && ! is_whole; then
        rm -rf "$folder"
    fi
}

# The JVM crashes on an archive that is cut short, as by a power cut.
is_whole() {
    [ "$(cksum <"$folder/classes.jsa")" = "$(cat "$folder/sum")" ]
} 2>/dev/null

# share_classes WORK_FOLDER
# A rehearsal is a process of its own, so that no fault in writing the archive can change the outcome of a user's command.
# The archive's folder stays if this fails, which keeps every later start from trying again until it is cleared away.
share_classes() {
    work=$1
    trap 'rm -rf "$work"; rmdir "$folder"; exit' HUP INT TERM
    mkdir -p "$work" && cd "$work" || return 0
    find "$cache" -mindepth 1 -maxdepth 1 -name '[0-9]*-[0-9]*' -mtime +7 -exec rm -rf {} +
    rehearse && cksum <classes.jsa >sum && mv classes.jsa "$folder" && mv sum "$folder"
    rm -rf "$work"
}
