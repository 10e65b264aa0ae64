"""Proves who wins a race to buy up a market, and what to buy first.

    >>> import landgrab
    >>> market = landgrab.example("starter")  # or landgrab.load(path_or_dataframe_or_dict, cash=..., rival_cash=...)
    >>> landgrab.advise(market, time_limit=10).buy
    ['harbour', 'beach']

Each question is a function of a `Scenario`. Amounts come back as `fractions.Fraction`.
"""

from landgrab._certificates import certify, verify
from landgrab._errors import (
    ArgumentError,
    CertificateError,
    Error,
    FileError,
    InputError,
    InputWarning,
    InternalError,
    RejectedError,
    UsageError,
)
from landgrab._limits import Limits, Progress
from landgrab._native import VERSION as _VERSION
from landgrab._options import Options
from landgrab._questions import (
    advise,
    budget,
    compare,
    efg,
    openings,
    plan,
    qbf,
    report,
    show,
    simulate,
    sites,
    solve,
    stress,
    tree,
    value,
)
from landgrab._records import Record, Result
from landgrab._report import Report
from landgrab._results import (
    Advice,
    Budget,
    Cap,
    Case,
    CashRange,
    Comparison,
    Decision,
    Holdings,
    Opening,
    Openings,
    Overpay,
    Plan,
    Position,
    Reply,
    Samples,
    Shock,
    Simulation,
    Sites,
    SiteWorth,
    Solution,
    Spread,
    Stress,
    Tally,
    Tree,
    TreeNode,
    TreePass,
    Turn,
    Value,
    Varied,
    Verification,
)
from landgrab._scenario import Scenario, advance, example, examples, generate, load

__version__: str = _VERSION

__all__ = [
    "Advice",
    "ArgumentError",
    "Budget",
    "Cap",
    "Case",
    "CashRange",
    "CertificateError",
    "Comparison",
    "Decision",
    "Error",
    "FileError",
    "Holdings",
    "InputError",
    "InputWarning",
    "InternalError",
    "Limits",
    "Opening",
    "Openings",
    "Options",
    "Overpay",
    "Plan",
    "Position",
    "Progress",
    "Record",
    "RejectedError",
    "Reply",
    "Report",
    "Result",
    "Samples",
    "Scenario",
    "Shock",
    "Simulation",
    "SiteWorth",
    "Sites",
    "Solution",
    "Spread",
    "Stress",
    "Tally",
    "Tree",
    "TreeNode",
    "TreePass",
    "Turn",
    "UsageError",
    "Value",
    "Varied",
    "Verification",
    "advance",
    "advise",
    "budget",
    "certify",
    "compare",
    "efg",
    "example",
    "examples",
    "generate",
    "load",
    "openings",
    "plan",
    "qbf",
    "report",
    "show",
    "simulate",
    "sites",
    "solve",
    "stress",
    "tree",
    "value",
    "verify",
]

# Tracebacks and pickles name a class by its module, and the private ones are free to change.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
