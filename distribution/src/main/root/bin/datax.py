#!/usr/bin/env python3
"""Runs a job with the command line, output and exit statuses of DataX's own datax.py.

Schedulers call it with Python 2.7 as well as 3.
"""

import optparse
import os
import re
import shlex
import sys

MYPY = False
if MYPY:  # Python 2.7 has no typing module.
    from typing import List  # noqa: F401

DEBUG_AGENT = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:9999"

# Schedulers keep options of Java 8, such as -XX:MaxPermSize, with which Java 17 would not start.
TOLERANCE = "-XX:+IgnoreUnrecognizedVMOptions"

# datax-web sends all options as one argument, so that -p arrives inside the value of -j.
GLUED_OPTIONS = re.compile(r'(-j".*?")(?:" "| )(-p".*)', re.DOTALL)

# The addresses under which a DataX service offers a job hold its number.
JOB_ID_IN_URL = re.compile(r"/instance/(\d+)/config\.xml|/inner/job/(\d+)/(?:config|taskGroup/)")


def option_parser():
    # type: () -> optparse.OptionParser
    # Unlike argparse, optparse takes a value that starts with a dash, as those of -p and -j do.
    parser = optparse.OptionParser(usage="%prog [options] job-url-or-path")
    parser.add_option("-p", "--params", default="", metavar='"-Dk=v ..."', help="the values of ${k} in the job")
    parser.add_option("-j", "--jvm", default="", metavar="OPTIONS", help='options for the JVM, such as "-Xmx2g"')
    parser.add_option("--jobid", default=-1, type="int", metavar="N", help="the job's number in the log")
    parser.add_option("-m", "--mode", default="standalone", help="the execution mode [%default]")
    parser.add_option("--loglevel", default="info", metavar="LEVEL", help="info, warn, error or off [%default]")
    parser.add_option("--report", metavar="FILE", help="write the outcome as JSON")
    parser.add_option("-r", "--reader", metavar="NAME", help="with -w, print a job to fill in")
    parser.add_option("-w", "--writer", metavar="NAME", help="with -r, print a job to fill in")
    parser.add_option("-d", "--debug", action="store_true", help="wait for a debugger on port 9999 of loopback")
    return parser


def unglue(arguments):
    # type: (List[str]) -> List[str]
    result = []  # type: List[str]
    for argument in arguments:
        glued = GLUED_OPTIONS.match(argument)
        result.extend(glued.groups() if glued else [argument])
    return result


def quote(word):
    # type: (str) -> str
    return "'" + word.replace("'", "'\\''") + "'"


def job_id(given, job):
    # type: (int, str) -> str
    if given >= 0:
        return str(given)
    found = JOB_ID_IN_URL.search(job)
    return (found.group(1) or found.group(2)) if found else "0"


def main():
    # type: () -> None
    parser = option_parser()
    options, jobs = parser.parse_args(unglue(sys.argv[1:]))
    launcher = os.path.join(os.path.dirname(os.path.realpath(__file__)), "datax")
    if options.reader and options.writer:
        os.execv(launcher, [launcher, "template", "--", options.reader, options.writer])
    if len(jobs) != 1:
        parser.print_help()
        sys.exit(255)

    # As in DataX, the words of both options reach the JVM, and every -D among them is a variable too.
    try:
        words = [word for word in shlex.split(options.jvm) + shlex.split(options.params) if word]
    except ValueError as error:
        sys.exit("datax.py: cannot split -p or -j into words: %s. Check their quotes." % error)
    if not all(word.startswith("-") for word in words):
        sys.exit("datax.py: a word of -p or -j is not an option. Quote a value that has spaces: -p \"-Dname='a b'\"")
    variables = " ".join(quote(word) for word in words if word.startswith("-D"))
    if options.debug:
        words.append(DEBUG_AGENT)

    command = [launcher] + ["-J" + word for word in [TOLERANCE] + words]
    command += ["run-classic", "--params=" + variables, "--mode=" + options.mode, "--loglevel=" + options.loglevel]
    command += ["--jobid=" + job_id(options.jobid, jobs[0])]
    command += ["--report=" + options.report] if options.report else []
    os.execv(launcher, command + ["--", jobs[0]])


if __name__ == "__main__":
    main()
