# shellcheck shell=sh
# What every launcher needs. The caller sets $home, the installation's folder.

# fail STATUS MESSAGE
fail() {
    printf 'datax: %s\n' "$2" >&2
    exit "$1"
}

# check_port NAME VALUE
check_port() {
    case $2 in
        '' | 0* | *[!0-9]* | ??????*) ;;
        *) [ "$2" -gt 65535 ] || return 0 ;;
    esac
    fail 2 "$1 takes a port from 1 to 65535. See \"datax server --help\"."
}

# Sets $java, and its feature release in $java_version.
find_java() {
    java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java")
    [ -x "$java" ] || fail 1 "there is no java in ${JAVA_HOME:-PATH}. Install Java 17, or set JAVA_HOME to its folder."
    java=$(readlink -f "$java")
    # Reading the file saves starting a JVM to ask it.
    release=${java%/bin/java}/release
    if [ -r "$release" ]; then
        java_version=$(sed -n 's/^JAVA_VERSION="\(1\.\)\{0,1\}\([0-9]*\).*/\2/p' "$release")
    else
        java_version=$("$java" -version 2>&1 | sed -n 's/.* version "\(1\.\)\{0,1\}\([0-9]*\).*/\2/p')
    fi
    [ "${java_version:-0}" -ge 17 ] ||
        fail 1 "$java is Java ${java_version:-of an unknown version}, but 17 or later is needed. Set JAVA_HOME to a Java 17."
}

# Prepares for Karaf's own launchers, in libexec.
find_java_for_karaf() {
    find_java
    [ "$java_version" -le 21 ] ||
        fail 1 "$java is Java $java_version, but Karaf runs only on 17 to 21. Set JAVA_HOME to a Java 17."
    export JAVA="$java" JAVA_HOME="${JAVA_HOME:-${java%/bin/java}}"
    unset KARAF_HOME
}

# shellcheck source=/dev/null
[ ! -f "${home:?}/bin/setenv" ] || . "$home/bin/setenv"

# Java decodes arguments and file names by the locale, and that of cron knows only ASCII.
case $(locale charmap 2>/dev/null) in
    '' | ANSI_X3.4-1968 | US-ASCII) export LC_ALL=C.UTF-8 ;;
esac

# Unlike -Xmx, this and -XX:ErgoHeapSizeLimit give way to a larger -Xms that the user sets.
# shellcheck disable=SC2034
java_defaults='-Dfile.encoding=UTF-8 -XX:MaxRAMPercentage=50'
