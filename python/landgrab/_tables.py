"""Rows as a DataFrame."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


def frame(rows: Sequence[Mapping[str, object]], *, exact: bool, columns: Sequence[str] = ()) -> pd.DataFrame:
    """Make the frame. `columns` are those that it has even with no rows."""
    try:
        import pandas as pd
    except ImportError as error:
        raise ImportError("to_pandas needs pandas\nhelp: pip install pandas, or use to_dict") from error
    if not exact:
        # pandas neither plots nor describes a column of fractions.
        rows = [{key: float(it) if isinstance(it, Fraction) else it for key, it in row.items()} for row in rows]
    return pd.DataFrame(rows, columns=None if rows else list(columns))
