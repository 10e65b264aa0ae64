"""OpenSpiel's alpha-beta on the exported reference games, beside landgrab's own and its prover.

Install the package as a release build, and `open_spiel`. Times are processor time, on one thread.
"""

import json
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

import landgrab

DATA = Path(__file__).resolve().parents[2] / "tests/data"
T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """Give the result, and the least seconds of three runs."""
    times = []
    for _ in range(3):
        started = time.process_time()
        found = work()
        times.append(time.process_time() - started)
    return found, min(times)


def measure(market: landgrab.Scenario, text: str, winner: str) -> dict[str, float]:
    """Time each way to name the winner."""
    game, loading = timed(partial(pyspiel.load_efg_game, text))
    (value, _), searching = timed(partial(alpha_beta_search, game, maximum_depth=201, maximizing_player_id=0))
    textbook, textbook_time = timed(partial(landgrab.solve, market, algorithm="alphabeta", threads=1))
    prover, prover_time = timed(partial(landgrab.solve, market, threads=1))
    if {{1: "us", -1: "rival"}[value], textbook.winner, prover.winner} != {winner}:
        raise SystemExit(f"they disagree on\n{market.to_toml()}")
    return {"loading": loading, "OpenSpiel": searching, "alphabeta": textbook_time, "prover": prover_time}


def main() -> None:
    """Print, for each suite, the total times and OpenSpiel's against ours."""
    for suite in "small", "deals":
        rows, cases = [], [json.loads(line) for line in (DATA / f"{suite}.jsonl").read_text().splitlines()]
        for case in cases:
            market = landgrab.load(case["scenario"])
            try:
                text = landgrab.efg(market)
            except landgrab.UsageError:
                continue
            rows.append(measure(market, text, case["winner"]))
        totals = {name: sum(row[name] for row in rows) for name in rows[0]}
        print(f"{suite}: {len(rows)} of {len(cases)} games fit, and all agree")
        print("  total ms: " + ", ".join(f"{name} {1000 * total:.0f}" for name, total in totals.items()))
        for ours in "alphabeta", "prover":
            median = statistics.median(row["OpenSpiel"] / row[ours] for row in rows)
            print(f"  OpenSpiel's search over {ours}: {totals['OpenSpiel'] / totals[ours]:.1f}, median {median:.1f}")


if __name__ == "__main__":
    main()
