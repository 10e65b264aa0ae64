"""A function for each question. Each takes the keywords of `Limits`, releases the GIL, and stops on Ctrl-C."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from landgrab import _limits, _native, _options, _values
from landgrab._errors import UsageError, make, warn
from landgrab._limits import Limits
from landgrab._report import Report
from landgrab._results import (
    Advice,
    Budget,
    Comparison,
    Decision,
    Openings,
    Plan,
    Position,
    Simulation,
    Sites,
    Solution,
    Stress,
    Tree,
    Value,
)
from landgrab._scenario import Scenario, is_text, market_of
from landgrab._words import Method, Period, Textbook, words

if TYPE_CHECKING:
    from typing_extensions import Unpack


_METHODS = words(Method)
_TEXTBOOK = words(Textbook)


def show(scenario: Scenario) -> Position:
    """Give the position: each firm's cash, gain and sites, and the sites that are free."""
    return Position(_ask(scenario, "show", {}))


def advise(scenario: Scenario, *, algorithm: Method = "auto", **limits: Unpack[Limits]) -> Advice:
    """Say what to buy now, the gain to expect, and what is proved of it.

    Args:
        scenario: It needs no target.
        algorithm: `"estimate"` leaves out the search for a proof.
        **limits: `time_limit` (60 seconds), `threads`, `progress` and the rest of `Limits`.
    """
    return Advice(_ask(scenario, {"advise": {"algorithm": _values.choice("algorithm", algorithm, _METHODS)}}, limits))


def sites(scenario: Scenario, **limits: Unpack[Limits]) -> Sites:
    """Say what each free site is worth to us, and the most to pay for it. It takes the keywords of `Limits`."""
    return Sites(_ask(scenario, "sites", limits))


def solve(scenario: Scenario, *, algorithm: Method | Textbook = "auto", **limits: Unpack[Limits]) -> Solution:
    """Prove who wins, and give a winning move and a whole game.

    Args:
        scenario: It needs a target.
        algorithm: `"estimate"` for no proof, or a textbook search: `"minimax"`, `"alphabeta"`, `"sss"` or `"mtdf"`.
        **limits: `time_limit` (60 seconds), `threads`, `progress` and the rest of `Limits`.
    """
    how = {"algorithm": _values.choice("algorithm", algorithm, _METHODS + _TEXTBOOK)}
    return Solution(_ask(scenario, {"solve": how}, limits))


def openings(scenario: Scenario, *, top: int | None = 10, **limits: Unpack[Limits]) -> Openings:
    """Rank the mover's best `top` bundles, or with `None` all. It takes the keywords of `Limits`."""
    which = {"top": None if top is None else _values.whole("top", top, 1, 2**32 - 1)}
    return Openings(_ask(scenario, {"openings": which}, limits))


def value(scenario: Scenario, **limits: Unpack[Limits]) -> Value:
    """Prove what gain we can guarantee, whatever the target. It takes the keywords of `Limits`."""
    return Value(_ask(scenario, "value", limits))


def budget(scenario: Scenario, **limits: Unpack[Limits]) -> Budget:
    """Prove how much cash we need to win. It takes the keywords of `Limits`."""
    return Budget(_ask(scenario, "budget", limits))


def plan(scenario: Scenario, **limits: Unpack[Limits]) -> Plan:
    """Find the fastest route to the target if the rival never buys. It takes the keywords of `Limits`."""
    return Plan(_ask(scenario, "plan", limits))


def stress(
    scenario: Scenario,
    *,
    samples: int = 100,
    error: int = 10,
    seed: int = 1,
    opening: _values.Bundle | None = None,
    **limits: Unpack[Limits],
) -> Stress:
    """Test how far our gain and the verdict survive wrong inputs.

    Args:
        scenario: Without a target, only gains are given.
        samples: How many markets to draw with an error in every site.
        error: The largest such error, in percent.
        seed: The same seed draws the same markets.
        opening: The bundle to test. By default it is the best that a short search finds.
        **limits: `time_limit` (60 seconds), `threads`, `progress` and the rest of `Limits`.
    """
    how = {
        "samples": _values.whole("samples", samples, 0, 2**32 - 1),
        "error": _values.whole("error", error, 0, 100),
        "seed": _values.whole("seed", seed, 0, 2**64 - 1),
        "opening": None if opening is None else _values.bundle("opening", opening),
    }
    return Stress(_ask(scenario, {"stress": how}, limits))


def compare(
    *scenarios: Scenario,
    vary: Mapping[str, Iterable[_values.Amount | None]] | None = None,
    algorithm: Method = "auto",
    **limits: Unpack[Limits],
) -> Comparison:
    """Give the advice for up to 200 cases, which share the one time limit.

    Args:
        *scenarios: Any turns already played must be the same in all.
        vary: The values to try for each key, as in `{"us.cash": [20e6, 25e6], "us.leverage": [0, 3]}`.
        algorithm: `"estimate"` leaves out the search for a proof.
        **limits: `time_limit` (60 seconds), `threads`, `progress` and the rest of `Limits`.
    """
    texts = [market_of(scenario).to_json() for scenario in scenarios]
    names = [scenario.name or f"scenario {number}" for number, scenario in enumerate(scenarios, 1)]
    played = {scenario._after for scenario in scenarios} or {None}
    if len(played) > 1:
        raise make(UsageError, "scenarios", "they are after different turns", "use landgrab.advance in place of after")
    how = {"vary": _varied(vary), "advice": {"algorithm": _values.choice("algorithm", algorithm, _METHODS)}}
    cases = list(zip(names, texts, strict=True))
    answer, notes = _native.compare(cases, played.pop(), json.dumps(how), _limits.search(limits))
    warn(notes, 2)
    return Comparison(answer)


def report(
    scenario: Scenario, *, title: str | None = None, period: Period = "year", **limits: Unpack[Limits]
) -> Report:
    """Answer every question within the one time limit, for a page that `Report.save` writes.

    Args:
        scenario: It needs no target.
        title: The page's title. The default is the scenario's name.
        period: What the page calls one turn of each firm.
        **limits: `time_limit` (60 seconds), `threads`, `progress` and the rest of `Limits`.
    """
    title = None if title is None else _values.text("title", title)
    word = _values.choice("period", period, words(Period))
    return Report(_ask(scenario, "report", limits), title, word)


def simulate(scenario: Scenario, *, us: str = "engine", rival: str = "engine", **limits: Unpack[Limits]) -> Simulation:
    """Play one game between two machine players.

    Args:
        scenario: It needs a target.
        us: `"engine"`, `"engine:NODES"`, `"greedy"`, `"perfect"`, or a heuristic and its depth, as in `"h5:3"`.
        rival: The same for the rival.
        **limits: `time_limit` (60 seconds), `threads`, `progress` and the rest of `Limits`.
    """
    players = [_native.player(firm, _values.text(firm, name)) for firm, name in [("us", us), ("rival", rival)]]
    return Simulation(_ask(scenario, {"simulate": {"contestants": players}}, limits))


def tree(
    scenario: Scenario,
    *,
    algorithm: Textbook = "alphabeta",
    depth: int | None = None,
    heuristic: int = 5,
    max_nodes: int = 5000,
    **limits: Unpack[Limits],
) -> Tree:
    """Search a small game by a textbook algorithm, and keep every position with its window and its value.

    Args:
        scenario: Without a target, a position's value is our gain.
        algorithm: `"minimax"`, `"alphabeta"`, `"sss"` or `"mtdf"`.
        depth: How many turns to look ahead, each firm's counting as one. By default it is the whole game.
        heuristic: Which of the thesis's five values an open game at that depth.
        max_nodes: A larger tree is refused, with the depth that would fit.
        **limits: `time_limit` (60 seconds) and the rest of `Limits`.
    """
    how = {
        "algorithm": _values.choice("algorithm", algorithm, _TEXTBOOK),
        "depth": None if depth is None else _values.whole("depth", depth, 1, 2**32 - 1),
        "heuristic": _values.whole("heuristic", heuristic, 1, 5),
        "max_nodes": _values.whole("max_nodes", max_nodes, 1, 1_000_000),
    }
    return Tree(_ask(scenario, {"tree": how}, limits))


def efg(
    scenario: Scenario,
    *,
    depth: int | None = None,
    heuristic: int = 5,
    max_nodes: int = 200_000,
    **limits: Unpack[Limits],
) -> str:
    """Write a small game as a `.efg` file for Gambit or OpenSpiel. We are player 1. The arguments are `tree`'s."""
    whole = tree(scenario, algorithm="minimax", depth=depth, heuristic=heuristic, max_nodes=max_nodes, **limits)
    return whole._form(whole._answer.efg(), "efg")


def qbf(formula: _values.Path, *, every_move: bool = False, **limits: Unpack[Limits]) -> Decision:
    """Decide a quantified Boolean formula by playing the market that it reduces to.

    Args:
        formula: The path of a QDIMACS file, its text, or a `tqbf:` formula.
        every_move: Search every legal move, and not only those of the thesis's restricted strategy.
        **limits: `time_limit` (60 seconds), `threads`, `progress` and the rest of `Limits`.
    """
    kind = "text" if isinstance(formula, str) and is_text(formula) else "path"
    source = {kind: _values.text("formula", formula if kind == "text" else _values.path("formula", formula))}
    answer, notes = _native.decide(json.dumps(source), _values.flag("every_move", every_move), _limits.search(limits))
    warn(notes, 2)
    return Decision(answer)


def _ask(scenario: Scenario, request: object, limits: Mapping[str, object]) -> _native.Answer:
    return _native.ask(market_of(scenario), json.dumps(request), _limits.search(limits))


def _varied(vary: object) -> list[str]:
    if vary is not None and not isinstance(vary, Mapping):
        raise _values.wrong_type("vary", vary, 'a dict such as {"us.cash": [20e6, 25e6]}')
    keys = []
    for key, values in (vary or {}).items():
        place = f"vary[{key!r}]"
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise _values.wrong_type(place, values, "a list of values")
        texts = [_options.what_if(place, value) for value in values]
        if not texts or any(";" in text for text in texts):
            raise make(UsageError, place, "it is empty, or a value has a semicolon", "give values such as [20e6, 25e6]")
        keys.append(f"{_values.text('vary', key)}={';'.join(texts)};")
    return keys
