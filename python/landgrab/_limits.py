"""What a search may use, and how a caller hears from it."""

import json
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, Protocol, TypeAlias, TypedDict

from landgrab import _values
from landgrab._errors import UsageError, make

Watcher: TypeAlias = Callable[[str | None], bool]
Search: TypeAlias = tuple[float | None, int | None, int | None, int | None, Watcher | None]


@dataclass(frozen=True)
class Progress:
    """How far a search has come. What it does not know yet is `None`.

    Attributes:
        seconds: The time since the call.
        nodes: Positions looked at.
        winner: Who is expected to win.
        proved: Whether that is proved.
        lower: The proved lower end of the gain, the cash or the number of turns that is being narrowed.
        upper: Its upper end.
    """

    seconds: float
    nodes: int
    winner: Literal["us", "rival"] | None
    proved: bool
    lower: Fraction | None
    upper: Fraction | None


class _Flag(Protocol):
    def is_set(self) -> bool: ...


class Limits(TypedDict, total=False):
    """The keywords of every search. One that reaches a limit returns what it knows, and says what is not proved.

    Attributes:
        time_limit: Seconds, or `None`; 60 by default.
        node_limit: About how many positions to look at. With one thread and no time limit, every run is the same.
        threads: All the cores by default.
        memory: For the tables of the search: MiB, or text such as `"2G"`; 1 GiB by default.
        progress: Is called with each `Progress`, on the calling thread. What it raises ends the search.
        stop: A `threading.Event`. Setting it acts as the time limit does.
    """

    time_limit: float | None
    node_limit: int | None
    threads: int | None
    memory: int | str | None
    progress: Callable[[Progress], object] | None
    stop: _Flag | None


def search(limits: Mapping[str, Any]) -> Search:
    """Check the limits, and put them as the native module takes them."""
    for name in limits.keys() - Limits.__optional_keys__:
        raise _values.unknown_keyword(name, Limits.__optional_keys__)
    nodes, threads, memory = limits.get("node_limit"), limits.get("threads"), limits.get("memory")
    return (
        _seconds(limits.get("time_limit", 60)),
        None if nodes is None else _values.whole("node_limit", nodes, 0, 2**63),
        None if threads is None else _values.whole("threads", threads, 1, 1024),
        None if memory is None else _mebibytes(memory) << 20,
        _watcher(limits.get("progress"), limits.get("stop")),
    )


def _seconds(limit: Any) -> float | None:
    if limit is None:
        return None
    if not _values.is_number(limit):
        raise _values.wrong_type("time_limit", limit, "a number of seconds, or None")
    if not float(limit) >= 0:
        raise make(UsageError, "time_limit", f"it cannot be {limit}", "give 0 or more seconds, or None")
    return float(limit)


def _mebibytes(size: object) -> int:
    if isinstance(size, str):
        found = re.fullmatch(r"\s*(\d*\.?\d+)\s*(?:([MGT])(?:I?B)?)?\s*", size.upper())
        if not found:
            raise make(UsageError, "memory", f"{size!r} is no size", 'give MiB, or text such as "256M" or "2G"')
        size = round(float(found[1]) * 1024 ** "MGT".index(found[2] or "M"))
    return _values.whole("memory, in MiB", size, 1, 2**26)


def _watcher(progress: Callable[[Progress], object] | None, stop: _Flag | None) -> Watcher | None:
    if progress is None and stop is None:
        return None
    if progress is not None and not callable(progress):
        raise _values.wrong_type("progress", progress, "a function that takes a Progress, such as print")
    if stop is not None and not hasattr(stop, "is_set"):
        raise _values.wrong_type("stop", stop, "a threading.Event")
    started = time.monotonic()

    def watch(news: str | None) -> bool:
        if news is not None and progress is not None:
            progress(_progress(json.loads(news), time.monotonic() - started))
        return stop is not None and stop.is_set()

    return watch


def _progress(news: dict[str, Any], seconds: float) -> Progress:
    best: dict[str, Any] = next(iter((news["best"] or {}).values()), {})
    ends = best.get("lower"), best.get("upper", best.get("turns"))
    lower, upper = (None if end is None else Fraction(end) for end in ends)
    return Progress(seconds, news["nodes"], best.get("winner"), best.get("proved", False), lower, upper)
