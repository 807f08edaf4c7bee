"""Progress, Ctrl-C and other threads."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import nonattack as na

# Minutes of work, so that only an interruption ends it early.
LONG = {"k": 20, "threads": 1, "max_time": None}


class Stop(Exception):
    pass


@pytest.mark.parametrize(
    "call",
    [
        lambda: na.count("queens", 20, **LONG),
        lambda: list(na.sequence("queens", "N", [20], **LONG)),
    ],
)
def test_ctrl_c_interrupts(call):
    # The timer's thread can only run if the count has released the GIL.
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    # A shell starts background jobs with the signal ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
    assert na.count("kings", 3) == 35


def test_progress_runs_on_the_calling_thread_and_can_stop_the_work():
    calls = []

    def progress(fraction):
        calls.append((fraction, threading.current_thread()))
        if len(calls) == 3:
            raise Stop

    with pytest.raises(Stop):
        na.count("queens", 20, progress=progress, **LONG)
    fractions, threads = zip(*calls, strict=True)
    assert 0 <= fractions[0] <= fractions[1] <= fractions[2] < 1
    assert set(threads) == {threading.current_thread()}


def test_progress_ends_at_one():
    fractions = []
    assert na.count("kings", 3, progress=fractions.append) == 35
    assert fractions[-1] == 1


def test_threads_count_side_by_side():
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(lambda n: na.count("queens", n, k=n), range(4, 11))
    assert list(counts) == [2, 10, 4, 40, 92, 352, 724]
