"""Scenarios, and the ways to get one."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, final

from landgrab import _dicts, _frames, _limits, _native, _pickles, _tables, _values
from landgrab._errors import ArgumentError, Error, make, warn
from landgrab._options import Options, keywords

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

_TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_AMOUNT_KEYS = ("target", "cash", "funding", "leverage", "reinvest", "cost", "gain", "rival_cost", "rival_gain")


@final
class Scenario:
    """A market, the two firms, and any turns already played. It never changes; get one from `load` or `example`."""

    _market: _native.Market
    _after: str | None

    def __init__(self, *_arguments: object, **_keywords: object) -> None:
        raise make(ArgumentError, "Scenario", "it is not made directly", "use landgrab.load or landgrab.example")

    @property
    def name(self) -> str | None:
        """Its title."""
        title: str | None = json.loads(self._market.to_json()).get("name")
        return title

    @property
    def notes(self) -> list[str]:
        """What was chosen, doubted or left out when it was read."""
        read = [text for _, text in self._market.notes()]
        return read + [text for text in self.to_dict().get("notes", []) if text not in read]

    def replace(self, **options: Unpack[Options]) -> Scenario:
        """Make a copy with some changes, as in `market.replace(cash=25e6, leverage=3)`."""
        return _load(self, options)

    def to_dict(self) -> dict[str, Any]:
        """Give the keys of its scenario file, with exact amounts. `load` takes this; turns played are not in it."""
        scenario: dict[str, Any] = json.loads(self._market.to_json(), parse_float=Fraction, object_hook=_exact)
        return scenario

    def to_toml(self) -> str:
        """Write it as a scenario file for the command. Turns played are not in it."""
        return self._market.to_toml()

    def to_pandas(self, *, exact: bool = False) -> pd.DataFrame:
        """Give a row for each site. Amounts are floats, or with `exact` stay as they are."""
        return _tables.frame(self.to_dict()["site"], exact=exact)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __repr__(self) -> str:
        return f"<Scenario {str(self).splitlines()[0].removesuffix('.')}>"

    def __str__(self) -> str:
        return self._shown().text()

    def _repr_html_(self) -> str:
        return self._shown().notebook()

    def _shown(self) -> _native.Answer:
        return _native.ask(self._market, '"show"', _limits.search({}))

    def __getstate__(self) -> tuple[int, str, str | None]:
        return _pickles.VERSION, self._market.to_json(), self._after

    def __setstate__(self, state: tuple[int, str, str | None]) -> None:
        _pickles.check(state[0])
        self._market, self._after = _native.Market.from_text(state[1], [("after", state[2])]), state[2]


def load(source: _values.Path | Mapping[str, Any] | pd.DataFrame | Scenario, **options: Unpack[Options]) -> Scenario:
    """Read a scenario.

    Args:
        source: The path of a scenario file, a table or a formula; a dict with the keys of a scenario file; a DataFrame
            with a row for each site; the text of a scenario, or an `eje:` or `tqbf:` instance; or a `Scenario`.
        **options: What to supply or change, named as the command's options are: `cash`, `rival_cash`, `target`,
            `horizon`, `leverage`, `cost_column` and the rest of `Options`. `set` changes any key, as in
            `set={"site.Elm.cost": 1.9e6}`, and `after` plays some turns, as in `after=[["Elm", "Oak"], []]`.

    Whatever is doubted, rounded or left out gets an `InputWarning`.
    """
    return _load(source, options)


def example(name: str, /, **options: Unpack[Options]) -> Scenario:
    """Load a built-in scenario, such as `"starter"` or `"madrid"`, with the options of `load`."""
    written = keywords(options)
    return _wrap(_native.Market.from_example(_values.text("name", name), written), dict(written).get("after"), 3)


def examples() -> dict[str, str]:
    """List the names of the built-in scenarios, each with what it shows."""
    listed = json.loads(_native.ask(None, '"examples"', _limits.search({})).stored())["examples"]
    return {one["name"]: one["about"] for one in listed}


def generate(family: str = "market", *, sites: int = 20, seed: int = 1, index: int = 0) -> Scenario:
    """Draw a random scenario. The same arguments always give the same one.

    Args:
        family: `"market"`, `"slow"`, `"pipeline"`, `"deals"`, `"thesis"` or `"formula"`.
        sites: How many sites, or a formula's variables.
        seed: Which series to draw from.
        index: Which of the series, from 0.
    """
    what = {
        "family": _values.choice("family", family, ("market", "slow", "pipeline", "deals", "thesis", "formula")),
        "sites": _values.whole("sites", sites, 1, 4096),
        "seed": _values.whole("seed", seed, 0, 2**64 - 1),
        "index": _values.whole("index", index, 0, 2**64 - 1),
        "format": "json",
    }
    drawn = _native.ask(None, json.dumps({"generate": what}), _limits.search({}))
    return _wrap(_native.Market.from_text(drawn.text(), []), None, 3)


def advance(scenario: Scenario, after: str | Iterable[_values.Bundle]) -> Scenario:
    """Make next year's scenario from the turns that really happened, such as `[["Elm", "Oak"], ["Ash"]]`."""
    market, turns = market_of(scenario), _values.turns("after", after)
    return _wrap(market.advance("; ".join(filter(None, [scenario._after, turns]))), None, 3)


def market_of(scenario: object) -> _native.Market:
    """Check the first argument of a question."""
    if not isinstance(scenario, Scenario):
        raise _values.wrong_type("scenario", scenario, "what landgrab.load or landgrab.example returns")
    return scenario._market


def _load(source: object, options: Mapping[str, object]) -> Scenario:
    if isinstance(source, Scenario):
        options, source = {"after": source._after, **options}, source._market.to_json()
    written = keywords(options)
    return _wrap(_read(source, written), dict(written).get("after"), 4)


def _read(source: object, written: list[tuple[str, str | None]]) -> _native.Market:
    if isinstance(source, str) and is_text(source):
        return _native.Market.from_text(_values.text("source", source), written)
    if isinstance(source, (str, os.PathLike)):
        path = _values.path("source", source)
        return _native.Market.from_path(path, written, path.lower().endswith(_TABLE_ENDINGS))
    if isinstance(source, Mapping):
        scenario = _dicts.Written(source)
        try:
            return _native.Market.from_text(scenario.text, written)
        except Error as error:
            raise scenario.locate(error) from None
    if not _frames.is_frame(source):
        raise _values.wrong_type("source", source, "a path, a dict or a pandas DataFrame")
    workbook = _frames.workbook(source)
    # A table's title is otherwise the name of its file.
    untitled: list[tuple[str, str | None]] = [] if "name" in dict(written) else [("name", None)]
    try:
        return _native.Market.from_table(_frames.NAME, workbook, untitled + written)
    except Error as error:
        raise _frames.locate(error, source) from None


def is_text(source: str) -> bool:
    """Tell the contents of a file from its name."""
    return "\n" in source or source.lstrip()[:5].lower().startswith(("{", "eje:", "tqbf:"))


def _wrap(market: _native.Market, after: str | None, stacklevel: int) -> Scenario:
    warn(market.notes(), stacklevel)
    scenario = object.__new__(Scenario)
    scenario._market, scenario._after = market, (after or "").strip().rstrip(";") or None
    return scenario


def _exact(table: dict[str, Any]) -> dict[str, Any]:
    """Make every amount a fraction, whether it is written as 5, 0.5 or "1/3". Coordinates are no amounts."""
    for key, value in table.items():
        if key in ("lat", "lon"):
            table[key] = float(value)
        elif key in _AMOUNT_KEYS:
            table[key] = Fraction(value)
    return table
