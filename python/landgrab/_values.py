"""Arguments, checked and turned into the text that the library reads."""

import difflib
import numbers
import os
from collections.abc import Collection, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from landgrab._errors import ArgumentError, UsageError, make

Amount: TypeAlias = int | float | Decimal | Fraction | str
"""A number, or text such as `"20M"` or `"1/3"`. A float stands for the decimal that it prints as."""

Bundle: TypeAlias = str | Iterable[str]
"""The ids of some sites, or one turn as the command takes it: `"a1, g5"` or `"pass"`."""

Path: TypeAlias = str | os.PathLike[str]


def wrong_type(place: str, value: object, wanted: str) -> ArgumentError:
    """Make the exception for a value that is not what `wanted` describes."""
    what = repr(value) if value is None or isinstance(value, bool) else f"of the type {type(value).__name__}"
    return make(ArgumentError, place, f"it cannot be {what}", f"give {wanted}")


def is_number(value: object) -> bool:
    """Tell whether it is a real number of Python's or NumPy's. A truth value is none."""
    return not isinstance(value, bool) and isinstance(value, (int, float, Decimal, numbers.Real))


def digits(number: object) -> str:
    """Write a number as it prints, so that 0.1 is one tenth in a float of any width."""
    return str(number).removesuffix(".0")


def text(place: str, value: object, wanted: str = "some text") -> str:
    """Check a string."""
    if not isinstance(value, str):
        raise wrong_type(place, value, wanted)
    try:
        return value.encode().decode()
    except UnicodeEncodeError:
        cause = f"{value!a} is not valid Unicode"
        raise make(UsageError, place, cause, "read its source again with the right encoding") from None


def scalar(place: str, value: object) -> str:
    """Write a number or a string as it would be typed."""
    return digits(value) if is_number(value) else text(place, value, "a number or text")


def whole(place: str, value: object, least: int, most: int) -> int:
    """Check a whole number, which may come as a float such as 5.0."""
    if not is_number(value):
        raise wrong_type(place, value, "a whole number")
    number = Decimal("NaN" if "/" in digits(value) else digits(value))
    if not (number.is_finite() and least <= number <= most and number == int(number)):
        raise make(UsageError, place, f"it cannot be {value}", f"give a whole number from {least} to {most:,}")
    return int(number)


def choice(place: str, value: object, choices: Collection[str]) -> str:
    """Check one of a few words."""
    listed = ", ".join(f'"{word}"' for word in choices)
    word = text(place, value, f"one of {listed}").lower()
    if word not in choices:
        raise make(UsageError, place, f"there is no choice {value!r}", f"give one of {listed}")
    return word


def flag(place: str, value: object) -> bool:
    """Check a truth value. Any string would be true, even `"False"`."""
    if isinstance(value, str) or value not in (True, False):
        raise wrong_type(place, value, "True or False")
    return bool(value)


def path(place: str, value: object) -> str:
    """Check a file's name, in which `~` is the home folder."""
    if not isinstance(value, (str, os.PathLike)):
        raise wrong_type(place, value, "a file's path")
    return os.path.expanduser(os.fsdecode(value))


def bundle(place: str, value: object) -> str:
    """Write one turn. Ids are quoted, so they may hold commas or be the word `pass`."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        return text(place, value, 'a list of ids, or text such as "a1, g5"')
    return ", ".join('"' + scalar(place, site).replace('"', '""') + '"' for site in value) or "pass"


def turns(place: str, value: object) -> str:
    """Write several turns."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        return text(place, value, 'a list of turns such as [["a1", "g5"], []], or text such as "a1, g5; pass"')
    return "; ".join(bundle(place, turn) for turn in value)


def unknown_keyword(name: str, known: Collection[str]) -> ArgumentError:
    """Make the exception for a keyword that is none of `known`."""
    near = difflib.get_close_matches(name, known, n=1)
    cure = f"did you mean {near[0]}?" if near else f"the keywords here are {', '.join(sorted(known))}"
    return make(ArgumentError, name, "there is no such keyword", cure)
