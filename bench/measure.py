"""The wall time and peak memory of a whole process."""

import os
import resource
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from enum import Enum

MOST_RUNS = 5
EXIT_TOO_BIG = 3
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int
    # A child inherits this process's peak, so a smaller one of its own cannot be seen.
    peak_is_bound: bool
    answer: str


class Unfinished(Enum):
    OVER_LIMIT = "over the limit"
    REFUSED = "refused"


Outcome = Timing | Unfinished


def run_once(command: list[str], limit: float) -> Outcome:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        timer = threading.Timer(limit, os.kill, (child.pid, signal.SIGKILL))
        timer.start()
        try:
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - start
            child.returncode = os.waitstatus_to_exitcode(status)
        finally:
            timer.cancel()
            child.kill()
        output.seek(0)
        errors.seek(0)
        if seconds >= limit:
            return Unfinished.OVER_LIMIT
        if child.returncode == EXIT_TOO_BIG:
            return Unfinished.REFUSED
        if child.returncode != 0:
            sys.exit(f"{shlex.join(command)} ended with {child.returncode}:\n{errors.read()}")
        is_bound = usage.ru_maxrss <= resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return Timing(seconds, usage.ru_maxrss * MAXRSS_BYTES, is_bound, output.read().strip())


def run_best(command: list[str], limit: float, repeat_seconds: float) -> Outcome:
    """The fastest run. Short ones are noisy, so they repeat until `repeat_seconds` are spent."""
    timings: list[Timing] = []
    while True:
        outcome = run_once(command, limit)
        if not isinstance(outcome, Timing):
            return outcome
        if timings and outcome.answer != timings[0].answer:
            sys.exit(f"{shlex.join(command)} gave two different answers")
        timings.append(outcome)
        if len(timings) == MOST_RUNS or sum(run.seconds for run in timings) >= repeat_seconds:
            return min(timings, key=lambda run: run.seconds)
