"""Every answer about one position, and the page for a board."""

from __future__ import annotations

import html
from typing import TYPE_CHECKING, final

from landgrab import _native, _pickles, _values
from landgrab._errors import FileError, make
from landgrab._records import Result
from landgrab._results import Advice, Budget, Openings, Plan, Sites, Solution, Stress, Value

if TYPE_CHECKING:
    import pandas as pd


@final
class Report:
    """Every answer, worked out together so that they agree. A notebook shows the whole page, with its chart and map.

    `solution`, `budget` and `plan` are `None` if the scenario has no target.
    """

    advice: Advice
    sites: Sites
    openings: Openings
    value: Value
    stress: Stress
    solution: Solution | None
    budget: Budget | None
    plan: Plan | None

    def __init__(self, answer: _native.Answer, title: str | None, period: str) -> None:
        self._answer, self._title, self._period = answer, title, period
        parts: list[type[Result]] = [Advice, Sites, Openings, Value, Stress, Solution, Budget, Plan]
        for kind in parts:
            part = answer.part(kind.__name__.lower())
            setattr(self, kind.__name__.lower(), part and kind(part))

    def to_html(self) -> str:
        """Write the page, which needs no network and no script."""
        return self._answer.page(self._title, self._period) or ""

    def save(self, path: _values.Path) -> None:
        """Write the page to a file."""
        name, page = _values.path("path", path), self.to_html()
        try:
            with open(name, "w", encoding="utf-8") as file:
                file.write(page)
        except OSError as error:
            raise make(FileError, name, f"cannot write it: {error.strerror}", "check its folder") from error

    def to_pandas(self, *, exact: bool = False) -> pd.DataFrame:
        """Give the table of `sites`."""
        return self.sites.to_pandas(exact=exact)

    def __repr__(self) -> str:
        return f"Report(advice={self.advice!r}, ...)"

    def __str__(self) -> str:
        return self._answer.text()

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles out of the notebook.
        style = "width: 100%; height: 40rem; border: 1px solid #d9dee5"
        return f'<iframe title="Report" sandbox style="{style}" srcdoc="{html.escape(self.to_html())}"></iframe>'

    def __getstate__(self) -> tuple[int, str, str | None, str]:
        return _pickles.VERSION, self._answer.stored(), self._title, self._period

    def __setstate__(self, state: tuple[int, str, str | None, str]) -> None:
        _pickles.check(state[0])
        Report.__init__(self, _native.Answer.restore(state[1]), state[2], state[3])
