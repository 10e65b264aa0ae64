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

import landgrab

ROUNDS = 9
LEVERAGES = range(4)
QUESTIONS: dict[str, Callable[[landgrab.Scenario], object]] = {
    "advise": lambda market: landgrab.advise(market, threads=1).expected,
    "value": lambda market: landgrab.value(market, threads=1).lower,
    "solve": lambda market: landgrab.solve(market, threads=1).winner,
}


def build() -> str:
    """Build the Rust loop, and give its path."""
    cargo = ["cargo", "build", "--release", "--example", "sweep", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(cargo, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return next(path for message in messages if (path := json.loads(message).get("executable")))


def race(program: str, market: landgrab.Scenario, question: str) -> tuple[float, float, list[float]]:
    """Give the median seconds of Rust and of Python, which take turns, and each round's ratio."""
    cash = market.to_dict()["us"]["cash"]
    amounts = [float(cash * step / 25) for step in range(1, 51)]
    rust, python = [], []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "market.toml")
        file.write_text(market.to_toml(), encoding="utf-8")
        for _ in range(ROUNDS):
            output = subprocess.check_output([program, str(file), question, *map(str, amounts)], text=True)
            *rows, seconds = output.splitlines()
            rust.append(float(seconds.split()[0]))
            started = time.perf_counter()
            ask = QUESTIONS[question]
            ours = [ask(market.replace(cash=cash, leverage=debt)) for cash in amounts for debt in LEVERAGES]
            python.append(time.perf_counter() - started)
            theirs = [row.split()[-1] for row in rows]
            if ours != (theirs if question == "solve" else list(map(Fraction, theirs))):
                raise SystemExit(f"Python and Rust disagree on {question}")
    return statistics.median(rust), statistics.median(python), [a / b for a, b in zip(python, rust, strict=True)]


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
    markets = {"starter": landgrab.example("starter")}
    markets |= {f"market-{sites}": landgrab.generate("market", sites=sites) for sites in (8, 12)}
    print(f"{'200 cases':20} {'Rust, ms':>9} {'Python, ms':>11} {'ratio':>6}  least and most")
    for name, market in markets.items():
        for question in QUESTIONS:
            rust, python, ratios = race(program, market, question)
            figures = f"{1000 * rust:9.1f} {1000 * python:11.1f} {statistics.median(ratios):6.2f}"
            print(f"{name + ' ' + question:20} {figures}  {min(ratios):.2f} {max(ratios):.2f}", flush=True)
    questions = [landgrab.advise, landgrab.sites, landgrab.openings, landgrab.value, landgrab.budget, landgrab.report]
    for sites in 120, 2000:
        market = landgrab.generate("market", sites=sites, seed=3)
        delays = [delay(question, market, after) for question in questions for after in (0.2, 2)]
        print(f"Ctrl-C on {sites} sites: {statistics.median(delays):.2f} s, and {max(delays):.2f} s at worst")


if __name__ == "__main__":
    main()
