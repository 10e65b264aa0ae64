"""The closed sets of words in arguments and results."""

from typing import Literal, TypeAlias, get_args

# stubtest rejects an alias of one `Literal` with several words, so each is a union.
# ruff: noqa: PYI030
Firm: TypeAlias = Literal["us"] | Literal["rival"]
Ending: TypeAlias = Literal["target"] | Literal["passes", "sold-out", "horizon", "stalemate"]
Bound: TypeAlias = Literal["exact"] | Literal["lower", "upper"]
Method: TypeAlias = Literal["auto"] | Literal["estimate"]
Textbook: TypeAlias = Literal["minimax"] | Literal["alphabeta", "sss", "mtdf"]
Period: TypeAlias = Literal["year"] | Literal["quarter", "month", "week", "turn"]


def words(union: object) -> tuple[str, ...]:
    """List the words of a union of literals."""
    return tuple(word for literal in get_args(union) for word in get_args(literal))
