"""A DataFrame as a workbook, so that the library's reader of tables makes every choice about it.

A workbook tells numbers from text. CSV would not, and the float 1.125 could then be taken for thousands.
"""

from __future__ import annotations

import html
import io
import math
import re
import sys
import zipfile
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeGuard

from landgrab import _values
from landgrab._errors import Error, InputError, make

if TYPE_CHECKING:
    import pandas as pd

NAME = "DataFrame"

_MAX_ROWS = 20_000
_MAX_CELLS = 1_000_000
_DICT_ONLY = ("only", "rival_cost", "rival_gain")

_SHEETS = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def is_frame(value: object) -> TypeGuard[pd.DataFrame]:
    """Tell whether it is a DataFrame, without importing pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame)


def is_missing(value: object) -> bool:
    """Tell whether it is `None`, or one of the values with which pandas marks a gap."""
    if _values.is_number(value):
        return str(value).lower() == "nan"
    pandas = sys.modules.get("pandas")
    return value is None or (pandas is not None and (value is pandas.NA or value is pandas.NaT))


def columns(frame: pd.DataFrame) -> list[tuple[str, list[object]]]:
    """List each column's header and cells. An index comes first, unless it only numbers the rows."""
    if len(frame) > _MAX_ROWS or frame.size > _MAX_CELLS:
        cause = f"it has {len(frame):,} rows and {frame.size:,} cells"
        raise make(InputError, NAME, cause, "keep only the sites that matter, 4,096 at most, and their columns")
    found = [(_header(label), _cells(frame.iloc[:, place])) for place, label in enumerate(frame.columns)]
    levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    index = [(_header(it.name), _cells(it)) for it in levels if it.name is not None or it.dtype.kind not in "iu"]
    # `set_index(drop=False)` leaves a column in both places.
    return [column for column in index if repr(column) not in map(repr, found)] + found


def records(frame: pd.DataFrame) -> list[dict[str, object]]:
    """List the rows as a scenario's tables, with an index that has no name as their `id`."""
    headers, cells = zip(*columns(frame), strict=True) if frame.size else ((), ())
    keys = [header or "id" for header in headers]
    if twice := next((key for key in keys if keys.count(key) > 1), None):
        raise make(InputError, NAME, f"two columns are called {twice!r}", "drop or rename one")
    return [dict(zip(keys, row, strict=True)) for row in zip(*cells, strict=True)]


def workbook(frame: pd.DataFrame) -> bytes:
    """Write the least XLSX file that holds the frame."""
    table = columns(frame)
    if term := next((header for header, _ in table if header.strip().lower() in _DICT_ONLY), None):
        cause = f"the column {term!r} is a deal term that a table cannot hold"
        cure = 'name the columns as a scenario names a site\'s keys, and load {"site": frame}'
        raise make(InputError, NAME, cause, cure)
    rows = zip(*([header, *cells] for header, cells in table), strict=True)
    sheet = "".join(f"<row>{''.join(map(_cell, row))}</row>" for row in rows)
    parts = {
        "_rels/.rels": _link("officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns="{_SHEETS}" xmlns:r="{_LINKS}">'
        f'<sheets><sheet name="{NAME}" sheetId="1" r:id="rId1"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _link("worksheet", "worksheets/sheet1.xml"),
        "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{_SHEETS}"><sheetData>{sheet}</sheetData></worksheet>',
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return file.getvalue()


def locate(error: Error, frame: pd.DataFrame) -> Error:
    """Say where in the frame the row of a message is. The reader counts the header as row 1."""
    if error.place != NAME:
        return error
    cause = re.sub(f'^sheet "{NAME}"[:,] ', "", error.cause)
    found = re.search(r"\brow (\d+)", re.sub(r'"[^"]*"', "", cause))
    position = int(found[1]) - 2 if found else -1
    place = f"{NAME}.iloc[{position}]" if 0 <= position < len(frame) else NAME
    return make(type(error), place, cause, error.help)


def _header(label: object) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    # `read_csv` and `read_excel` give such names to blank headers.
    words = [str(part) for part in parts if not is_missing(part) and not str(part).startswith("Unnamed: ")]
    return " ".join(word for word in words if word)


def _cells(column: pd.Series[Any] | pd.Index[Any]) -> list[object]:
    cells: list[Any] = list(column.array)
    dtype = getattr(getattr(column.dtype, "categories", None), "dtype", column.dtype)
    dtype = getattr(dtype, "numpy_dtype", dtype)
    if dtype.kind == "f":
        # Some arrays hand out a float32 as a wider float, whose digits are not those that it prints as.
        cells = [cell if is_missing(cell) else dtype.type(cell) for cell in cells]
    return cells


def _cell(value: object) -> str:
    if is_missing(value):
        return "<c/>"
    if isinstance(value, Fraction):
        value = Decimal(value.numerator) / value.denominator
    # A workbook's numbers are floats, so one with more digits than a float has goes as text.
    if (
        _values.is_number(value)
        and math.isfinite(near := float(str(value)))
        and Decimal(str(near)) == Decimal(str(value))
    ):
        return f"<c><v>{near}</v></c>"
    words = _values.text(NAME, str(value)).removesuffix(" 00:00:00")
    return f'<c t="inlineStr"><is><t>{html.escape(words)}</t></is></c>'


def _link(kind: str, target: str) -> str:
    return (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="rId1" Type="{_LINKS}/{kind}" Target="{target}"/></Relationships>'
    )
