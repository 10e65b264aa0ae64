"""Limits, progress, threads and Ctrl-C. A search here ends only because it is told to."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import landgrab
from helpers import python


def is_idle():
    """Whether this process soon stops using the processor."""
    for _ in range(50):
        before = time.process_time()
        time.sleep(0.1)
        if time.process_time() - before < 0.005:
            return True
    return False


@pytest.mark.parametrize("question", ["advise", "sites", "openings", "value", "budget", "stress", "report", "compare"])
def test_another_thread_runs_and_ctrl_c_ends_the_search(question, endless):
    # The timer's thread needs the GIL to send the signal.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        getattr(landgrab, question)(endless, time_limit=None)
    assert is_idle()


def test_a_long_search_among_quick_ones_is_whole_and_hears_ctrl_c(endless):
    def after_quick_ones(**limits):
        for _ in range(5):
            landgrab.value(over, threads=1)
        return landgrab.value(endless, threads=1, time_limit=None, **limits)

    over = endless.replace(horizon=1, after=[[]])
    first = landgrab.value(endless, threads=1, time_limit=None, node_limit=5000)
    assert after_quick_ones(node_limit=5000) == first
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        after_quick_ones()
    assert is_idle()


def test_progress_comes_on_the_calling_thread_and_stop_keeps_what_is_known(endless):
    heard, stop = [], threading.Event()

    def progress(news):
        heard.append((threading.current_thread(), news))
        if news.lower:
            stop.set()

    value = landgrab.value(endless, progress=progress, stop=stop, time_limit=None)
    assert {thread for thread, _ in heard} == {threading.current_thread()}
    last = heard[-1][1]
    assert 0 < last.lower <= value.lower < value.upper <= last.upper


def test_what_the_callback_raises_ends_the_search(endless):
    with pytest.raises(ZeroDivisionError):
        landgrab.value(endless, progress=lambda _: 1 / 0, time_limit=None)
    assert is_idle()


def test_threads_share_a_scenario_and_a_node_limit_gives_one_answer(endless):
    limits = {"node_limit": 2000, "threads": 1, "time_limit": None, "memory": "64M"}
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: landgrab.value(endless, **limits), range(3))
    assert (first.exact, others) == (False, [first, first])


def test_a_forked_process_and_a_callback_can_search_too():
    output = python("""
import multiprocessing, landgrab
market, inner = landgrab.example("starter"), []
landgrab.value(market, progress=lambda _: inner.append(landgrab.solve(market).winner))
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(inner[0], pool.apply_async(landgrab.value, [market]).get(60).lower)
""")
    assert output == "us 100\n"
