"""A dict as a scenario's JSON, with a value on each line so that an error's line tells its key."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping

from landgrab import _frames, _values
from landgrab._errors import Error, InputError, make

# A site's list in a bonus is as deep as a scenario goes. The limit also ends a dict that holds itself.
_MAX_DEPTH = 4


class Written:
    """The JSON of a dict, and the key that each of its lines is from."""

    def __init__(self, scenario: Mapping[str, object]) -> None:
        lines = list(_lines("scenario", "", scenario, 0))
        self._places = [place for place, _ in lines]
        self.text = "\n".join(line for _, line in lines)

    def locate(self, error: Error) -> Error:
        """Put the key in place of a line of a text that the user has never seen."""
        found = re.fullmatch(r"the text(?:, line (\d+).*)?", error.place or "")
        if not found:
            return error
        return make(type(error), self._places[int(found[1] or 1) - 1], error.cause, error.help)


def _lines(place: str, lead: str, value: object, depth: int) -> Iterator[tuple[str, str]]:
    if depth > _MAX_DEPTH:
        raise make(InputError, place, "this is nested deeper than any scenario", "give a number or text here")
    if _frames.is_frame(value):
        value = _frames.records(value)
    if isinstance(value, Mapping):
        # In a list of records, NaN is how pandas leaves a key out. Anywhere else it is a mistake.
        kept = {key: it for key, it in value.items() if not (it is None or (depth == 2 and _frames.is_missing(it)))}
        entries, brackets = [(f"[{key!r}]", f"{json.dumps(str(key))}: ", it) for key, it in kept.items()], "{}"
    elif isinstance(value, Iterable) and not isinstance(value, (str, bytes)):
        entries, brackets = [(f"[{index}]", "", it) for index, it in enumerate(value)], "[]"
    else:
        yield place, lead + _scalar(place, value)
        return
    yield place, lead + brackets[0]
    for index, (step, key, inner) in enumerate(entries):
        yield from _lines(place + step, ("," if index else "") + key, inner, depth + 1)
    yield place, brackets[1]


def _scalar(place: str, value: object) -> str:
    text = _values.scalar(place, value)
    is_json_number = not isinstance(value, str) and re.fullmatch(r"-?\d+(\.\d+)?([eE][-+]?\d+)?", text)
    return text if is_json_number else json.dumps(text, ensure_ascii=False)
