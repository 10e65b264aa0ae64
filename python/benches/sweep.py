"""A sweep of 200 small cases from Python, against the same loop in Rust; and how soon Ctrl-C stops a search.

Install the package as a release build, and run this from the checkout. It builds `examples/sweep.rs`.
"""

import json
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import landgrab

ROUNDS = 7
LEVERAGES = range(4)
QUESTIONS: dict[str, Callable[[landgrab.Scenario], object]] = {
    "advise": lambda market: landgrab.advise(market, threads=1).expected,
    "value": lambda market: landgrab.value(market, threads=1).lower,
    "solve": lambda market: landgrab.solve(market, threads=1).winner,
}


class Times(NamedTuple):
    """Seconds by the clock, and of the processor."""

    clock: float
    processor: float


def build() -> str:
    """Build the Rust loop, and give its path."""
    cargo = ["cargo", "build", "--release", "--example", "sweep", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(cargo, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return next(path for message in messages if (path := json.loads(message).get("executable")))


def race(program: str, file: Path, question: str) -> tuple[Times, Times]:
    """Time one sweep in Rust and one in Python, and check that they agree."""
    market, ask = landgrab.load(file), QUESTIONS[question]
    amounts = [float(market.to_dict()["us"]["cash"] * step / 25) for step in range(1, 51)]
    *rows, last = subprocess.check_output([program, str(file), question, *map(str, amounts)], text=True).splitlines()
    clock, processor = time.perf_counter(), time.process_time()
    ours = [ask(market.replace(cash=cash, leverage=debt)) for cash in amounts for debt in LEVERAGES]
    python = Times(time.perf_counter() - clock, time.process_time() - processor)
    theirs = [row.split()[-1] for row in rows]
    if ours != (theirs if question == "solve" else list(map(Fraction, theirs))):
        raise SystemExit(f"Python and Rust disagree on {question}")
    return Times(float(last.split()[0]), float(last.split()[2])), python


def summary(rounds: list[tuple[Times, Times]]) -> str:
    """Give the medians: Rust's processor time, what Python adds to a case, and the two ratios."""
    rust = statistics.median(rust.processor for rust, _ in rounds)
    added = statistics.median(python.processor - rust.processor for rust, python in rounds) / 200
    ratios = [statistics.median(python[kind] / rust[kind] for rust, python in rounds) for kind in (0, 1)]
    return f"{1000 * rust:9.0f} {1e6 * added:10.0f} {ratios[0]:6.2f} {ratios[1]:10.2f}"


def delay(question: Callable[..., object], market: landgrab.Scenario, after: float) -> float:
    """Give the seconds from Ctrl-C until the search has returned and its threads are idle."""
    timer = threading.Timer(after, signal.raise_signal, [signal.SIGINT])
    sent = time.perf_counter() + after
    timer.start()
    try:
        question(market, time_limit=None)
    except KeyboardInterrupt:
        while True:
            now, used = time.perf_counter(), time.process_time()
            time.sleep(0.05)
            if time.process_time() - used < 0.002:
                return now - sent
    timer.cancel()
    raise SystemExit(f"{question.__name__} ended before Ctrl-C")


def main() -> None:
    """Print both tables."""
    program = build()
    markets = {"starter": landgrab.example("starter"), "market-8": landgrab.generate("market", sites=8)}
    print("200 cases            Rust, ms  added, us  clock  processor")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "market.toml")
        for name, market in markets.items():
            file.write_text(market.to_toml(), encoding="utf-8")
            for question in QUESTIONS:
                rounds = [race(program, file, question) for _ in range(ROUNDS)]
                print(f"{name + ' ' + question:19} {summary(rounds)}", flush=True)
    questions = [landgrab.advise, landgrab.sites, landgrab.openings, landgrab.value, landgrab.budget, landgrab.report]
    for sites in 120, 2000:
        market = landgrab.generate("market", sites=sites, seed=3)
        delays = [delay(question, market, after) for question in questions for after in (0.2, 2)]
        print(f"Ctrl-C on {sites} sites: {statistics.median(delays):.2f} s, and {max(delays):.2f} s at worst")


if __name__ == "__main__":
    main()
