"""Proofs that others can check."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, overload

from landgrab import _limits, _native, _values
from landgrab._limits import Limits
from landgrab._results import Advice, Budget, Solution, Value, Verification
from landgrab._scenario import Scenario, market_of
from landgrab._values import Path

if TYPE_CHECKING:
    from typing_extensions import Unpack

_RESULTS: dict[str, type[Solution | Value | Budget | Advice]] = {
    "winner": Solution,
    "value": Value,
    "budget": Budget,
    "advice": Advice,
}


@overload
def certify(
    scenario: Scenario, path: Path, *, question: Literal["winner"] = ..., **limits: Unpack[Limits]
) -> Solution: ...
@overload
def certify(scenario: Scenario, path: Path, *, question: Literal["value"], **limits: Unpack[Limits]) -> Value: ...
@overload
def certify(scenario: Scenario, path: Path, *, question: Literal["budget"], **limits: Unpack[Limits]) -> Budget: ...
@overload
def certify(scenario: Scenario, path: Path, *, question: Literal["advice"], **limits: Unpack[Limits]) -> Advice: ...
def certify(
    scenario: Scenario, path: Path, *, question: str = "winner", **limits: Unpack[Limits]
) -> Solution | Value | Budget | Advice:
    """Answer a question, and write a certificate of the answer for `verify`.

    Args:
        scenario: What to ask about.
        path: The file to write, whole or not at all. That comes after the time limit.
        question: `"winner"` as for `solve`, or `"value"`, `"budget"` or `"advice"`, whose range is certified.
        **limits: `time_limit` (60 seconds), `threads`, `progress` and the rest of `Limits`.

    Raises:
        CertificateError: The limits ran out before a winner was proved.
    """
    word = _values.choice("question", question, _RESULTS)
    return _RESULTS[word](
        _native.certify(market_of(scenario), word, _values.path("path", path), _limits.search(limits))
    )


def verify(scenario: Scenario, certificate: Path | bytes) -> Verification:
    """Check a certificate, given by its path or its bytes, against the rules and with none of the solver's code.

    Raises:
        RejectedError: Its argument does not hold for this scenario.
        CertificateError: It is cut short, corrupt, or no certificate.
    """
    if isinstance(certificate, (bytes, bytearray)):
        return Verification(_native.verify_bytes(market_of(scenario), bytes(certificate)))
    return Verification(_native.verify_file(market_of(scenario), _values.path("certificate", certificate)))
