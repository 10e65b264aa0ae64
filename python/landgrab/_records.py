"""What all results share: fields that are read from the command's JSON by their annotations, on first use."""

from __future__ import annotations

import csv
import functools
import inspect
import io
import json
import typing
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from landgrab import _native, _pickles, _tables
from landgrab._errors import UsageError, make

if TYPE_CHECKING:
    import pandas as pd

_DECODER = json.JSONDecoder(parse_float=Decimal)


def _reader(kind: Any) -> Callable[[Any], object]:
    origin, members = typing.get_origin(kind), typing.get_args(kind)
    if origin in (UnionType, typing.Union):
        # Beside the first member stand only `None` and words such as "win".
        read, kept = _reader(members[0]), [None, *(word for it in members[1:] for word in typing.get_args(it))]
        return lambda value: value if value in kept else read(value)
    if origin is list:
        read = _reader(members[0])
        return lambda values: [read(value) for value in values]
    if kind in (Fraction, float) or (origin is None and issubclass(kind, Record)):
        return typing.cast("Callable[[Any], object]", kind)
    return lambda value: value


class Record:
    """Named fields that never change. A field that does not apply is `None`."""

    _json: dict[str, Any]
    _fields: ClassVar[dict[str, Any]] = {}
    _readers: ClassVar[dict[str, Callable[[Any], object]]] = {}

    def __init_subclass__(cls) -> None:
        own = {name: kind for name, kind in inspect.get_annotations(cls).items() if not name.startswith("_")}
        cls._fields = cls._fields | own
        cls._readers = {name: _reader(kind) for name, kind in cls._fields.items()}

    def __init__(self, json: dict[str, Any]) -> None:
        self.__dict__["_json"] = json

    # A type checker must see only the declared fields, or it would accept a misspelt one.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            read = self._readers.get(name)
            if read is None:
                fields = ", ".join(self._readers)
                raise AttributeError(f"{type(self).__name__} has no field {name!r}; its fields are {fields}")
            value = self.__dict__[name] = read(self._json.get(name))
            return value

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __dir__(self) -> Iterable[str]:
        return {*super().__dir__(), *self._readers}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and type(self) is type(other) and self._json == other._json

    def __repr__(self) -> str:
        fields = (f"{name}={_short(getattr(self, name))}" for name in self._present())
        return f"{type(self).__name__}({', '.join(fields)})"

    def to_dict(self) -> dict[str, Any]:
        """Give the fields that the command's JSON has, as plain lists and dicts with exact amounts."""
        return {name: _plain(getattr(self, name)) for name in self._present()}

    def _present(self) -> list[str]:
        return [name for name in self._readers if name in self._json]

    def __getstate__(self) -> tuple[int, Any]:
        return _pickles.VERSION, self._json

    def __setstate__(self, state: tuple[int, Any]) -> None:
        _pickles.check(state[0])
        self.__dict__["_json"] = state[1]


class Result(Record):
    """An answer. `print` gives the command's text, and a notebook shows that with a chart of any game in it."""

    _answer: _native.Answer
    _table: ClassVar[str | None] = None

    def __init__(self, answer: _native.Answer) -> None:
        self.__dict__["_answer"] = answer

    @functools.cached_property
    def _json(self) -> dict[str, Any]:  # type: ignore[override]
        fields: dict[str, Any] = _DECODER.decode(self.to_json())
        return fields

    def to_json(self) -> str:
        """Write what the command prints with `--json`."""
        return self._form(self._answer.to_json(), "JSON")

    def to_csv(self) -> str:
        """Write what the command prints with `--csv`, for a result that has a game, sites, openings or cases."""
        return self._form(self._answer.csv(), "CSV")

    def to_pandas(self, *, exact: bool = False) -> pd.DataFrame:
        """Give its table, or one row if it has none. Amounts are floats, or with `exact` stay fractions."""
        columns = _inner(self._fields[self._table])._fields if self._table else ()
        return _tables.frame(self._rows(), exact=exact, columns=list(columns))

    def _rows(self) -> list[dict[str, Any]]:
        if self._table is None:
            return [self.to_dict()]
        rows = [row.to_dict() for row in getattr(self, self._table) or []]
        if self._table == "line" and (table := self._answer.csv()):
            # Only the CSV numbers a game's turns.
            lines = csv.DictReader(io.StringIO(table))
            return [{"turn": int(line["turn"]), **row} for line, row in zip(lines, rows, strict=True)]
        return rows

    def _form(self, text: str | None, form: str) -> str:
        if text is None:
            raise make(UsageError, type(self).__name__, f"it has no {form} form", "use to_dict or to_pandas")
        return text

    def __str__(self) -> str:
        return self._answer.text()

    def _repr_html_(self) -> str:
        return self._answer.notebook()

    def __getstate__(self) -> tuple[int, Any]:
        return _pickles.VERSION, self._answer.stored()

    def __setstate__(self, state: tuple[int, Any]) -> None:
        _pickles.check(state[0])
        self.__dict__["_answer"] = _native.Answer.restore(state[1])


def _inner(kind: Any) -> Any:
    """Find the record in `list[Turn] | None`."""
    members = [member for member in typing.get_args(kind) if member is not NoneType]
    return _inner(members[0]) if members else kind


def _plain(value: object) -> object:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.to_dict() if isinstance(value, Record) else value


def _short(value: object) -> str:
    if isinstance(value, list) and value and isinstance(value[0], Record):
        return f"[{len(value)} of {type(value[0]).__name__}]"
    return repr(value)
