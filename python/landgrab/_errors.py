"""The exceptions. The native module makes them through the functions here."""

import json
import re
import warnings
from typing import TypeVar

_E = TypeVar("_E", bound="Error")


class Error(Exception):
    """Why there is no answer. Its message has all three of these fields.

    Attributes:
        place: The file and line, the key of a dict, or the argument, if one is at fault.
        cause: What is wrong.
        help: How to put it right.
    """

    place: str | None = None
    cause: str = ""
    help: str | None = None


class InputError(Error, ValueError):
    """A scenario, a table, a formula or a turn is wrong, or past a limit."""


class UsageError(Error, ValueError):
    """An argument is out of range, or the question makes no sense for this scenario."""


class ArgumentError(UsageError, TypeError):
    """An argument has the wrong type, or a keyword is unknown."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class CertificateError(Error):
    """There is no proof to write, or a file is cut short, corrupt or no certificate."""


class RejectedError(CertificateError):
    """A certificate is intact, but its argument does not hold for this scenario."""


class InternalError(Error, RuntimeError):
    """A bug in landgrab."""


class InputWarning(UserWarning):
    """Something in the input was doubted, rounded or left out."""


_KINDS: dict[str, type[Error]] = {
    "io": FileError,
    "usage": UsageError,
    "certificate": CertificateError,
    "rejected": RejectedError,
}

# Control characters, and those that reorder text, which a terminal would obey.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def safe(text: str) -> str:
    """Escape what a terminal would obey, as the command does."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04X}", text)


def warn(notes: list[tuple[bool, str]], stacklevel: int) -> None:
    """Pass on the library's warnings, and those of a table's notes that say it was not read as it stands."""
    for is_warning, text in notes:
        if is_warning or text.startswith(("check:", "left out", "rounded")):
            warnings.warn(safe(text), InputWarning, stacklevel=stacklevel + 1)


def make(kind: type[_E], place: str | None, cause: str, help: str | None, excerpt: str | None = None) -> _E:
    """Make an exception whose message reads as the command's do."""
    lines = [f"{place}: {cause}" if place else cause, excerpt, help and f"help: {help}"]
    error = kind(safe("\n".join(line for line in lines if line)))
    error.place, error.cause, error.help = place, cause, help
    return error


def from_library(stored: str, source: str | None, cause: str, help: str | None) -> Error:
    """Make the exception for a serde `Error`, given its texts with options spelt as keywords."""
    error = json.loads(stored)
    line, column = error["place"]["line"], error["place"]["column"]
    parts = [source, line and f"line {line}", column and f"column {column}"]
    if rejection := error["rejection"]:
        cause += f"\nposition: {rejection['position']}\nreply: {rejection['reply']}"
    kind = _KINDS.get(error["kind"], InputError)
    return make(kind, ", ".join(part for part in parts if part) or None, cause, help, error["place"]["excerpt"])


def from_binding(kind: str, place: str, cause: str, help: str) -> Error:
    """Make the exception for a fault that the native module has found itself."""
    return make(_KINDS.get(kind, InputError), place, cause, help)


def from_bug(message: str) -> Error:
    """Make the exception for a panic."""
    return make(InternalError, None, message, "this is a bug in landgrab; please report it with the scenario")
