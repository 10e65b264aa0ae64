"""The answer to each question. Fields are named as in the command's JSON, and amounts are fractions."""

from fractions import Fraction
from typing import Any, Literal, TypeAlias

from landgrab._records import Record, Result
from landgrab._words import Bound, Ending, Firm


class Turn(Record):
    """A firm's turn, with its cash and gain afterwards.

    `price` and `paid` are given only under debt. In a line of over 100,000 turns, `repeat` counts a run of passes.
    """

    firm: Firm
    buy: list[str]
    price: Fraction | None
    paid: Fraction | None
    cash: Fraction
    gain: Fraction
    repeat: int | None


class Reply(Record):
    """A bundle of the rival's, our answer if any site is left, and the gain that we then expect."""

    rival: list[str]
    ours: list[str] | None
    expected: Fraction


class _Advised(Record):
    buy: list[str] | None
    price: Fraction
    paid: Fraction
    floor: Fraction
    expected: Fraction
    ceiling: Fraction
    exact: bool
    winner: Firm | None
    proved: bool
    naive: Fraction
    against_naive: Fraction
    playbook: list[Reply]
    nodes: int
    seconds: float
    line: list[Turn]


class Advice(_Advised, Result):
    """What to buy now. Its table is `line`.

    Attributes:
        buy: The bundle, or `None` if it is not our turn. `price` is its cost, of which `paid` is cash.
        floor: The gain that we are proved to reach after it.
        expected: An estimate of what we reach if both firms play well.
        ceiling: It is proved that no bundle that competes guarantees more.
        exact: Whether the three are equal.
        winner: Who wins after it, if there is a target; `proved` says whether that is sure.
        naive: An estimate of our gain if we just buy the lowest multiples; `against_naive` if the rival does.
        playbook: Our answers to the rival's best replies.
        line: One way that the game may go.
    """

    _table = "line"


class Case(_Advised):
    """The fields of `Advice` for one scenario, with one of the `values` of each key that is varied."""

    scenario: str
    values: list[str]


class Varied(Record):
    """A key that is varied, and its values as text."""

    path: str
    values: list[str]


class Comparison(Result):
    """The advice for several cases. Its table has a row for each, and a column for each key that is varied."""

    _table = "cases"

    varied: list[Varied]
    cases: list[Case]

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                "scenario": case.scenario,
                **{key.path: _number(value) for key, value in zip(self.varied, case.values, strict=True)},
                **{name: getattr(case, name) for name in _Advised._fields if name not in ("playbook", "line")},
            }
            for case in self.cases
        ]


def _number(text: str) -> Fraction | str:
    try:
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        return text


class SiteWorth(Record):
    """A free site.

    Attributes:
        multiple: Its price over its gain.
        turn: When we buy it in the game that we expect, if we do.
        loss: The gain that we would lose if we could never buy it.
        walk_away: The most to pay for it now, if any price is low enough.
        substitute: What we would buy in its place.
        exact: Whether these are proved.
    """

    id: str
    price: Fraction
    gain: Fraction
    multiple: Fraction | None
    turn: int | None
    loss: Fraction
    walk_away: Fraction | None
    substitute: str | None
    exact: bool


class Sites(Result):
    """What each free site is worth to us, counted from the gain that is `expected`. Its table is `sites`."""

    _table = "sites"

    expected: Fraction
    exact: bool
    nodes: int
    sites: list[SiteWorth]


class Solution(Result):
    """Who wins. Its table is `line`.

    Attributes:
        proved: `False` if `winner` is an estimate.
        move: What the mover should buy now; `[]` is a pass, and `None` means that the game is over.
        line: One whole game, and `ending` why it ends.
        proved_turns: After each of this many turns, the winner is proved to be still winning.
    """

    _table = "line"

    winner: Firm
    proved: bool
    move: list[str] | None
    ending: Ending
    nodes: int
    seconds: float
    proved_turns: int
    line: list[Turn]


class Opening(Record):
    """A bundle, the best `reply`, and the gain `expected`. We are proved to win `within` so many turns, if given."""

    buy: list[str]
    price: Fraction
    paid: Fraction | None
    winner: Firm | None
    proved: bool
    within: int | None
    reply: list[str] | None
    expected: Fraction | None


class Openings(Result):
    """The mover's bundles, best first; `complete` if they are all the legal ones. Its table is `openings`."""

    _table = "openings"

    mover: Firm | None
    complete: bool
    considered: int
    considered_all: bool
    nodes: int
    openings: list[Opening]


class Value(Result):
    """We can guarantee a gain of `lower`, starting with `opening`, and the rival can hold us to `upper`."""

    lower: Fraction
    upper: Fraction
    exact: bool
    opening: list[str] | None
    nodes: int


class CashRange(Record):
    """A firm loses with less than `lower`, wins with `upper`, and has `cash`.

    `lower` is `None` if it loses with any cash, and `upper` if no cash is proved to be enough.
    """

    lower: Fraction | None
    upper: Fraction | None
    exact: bool
    cash: Fraction
    nodes: int


class Budget(CashRange, Result):
    """We lose with less cash than `lower`, and win with `upper`. See `CashRange`."""


class Plan(Result):
    """The fastest route found if the rival never buys takes `turns`, and none takes fewer than `lower`.

    `lower` is `None` if the target is proved to be out of reach. Its table is `line`.
    """

    _table = "line"

    turns: int | None
    lower: int | None
    exact: bool
    nodes: int
    line: list[Turn]


class Overpay(Record):
    """The range of the most that we can add to the opening's price, out of the `spare` cash, and still win."""

    lower: Fraction
    upper: Fraction
    exact: bool
    spare: Fraction


class Shock(Record):
    """What happens with all gains or all costs off by `percent`."""

    input: Literal["gains", "costs"]
    percent: int
    winner: Firm | None
    proved: bool
    expected: Fraction | None


class Tally(Record):
    """How many sampled markets are proved won or lost, and how many are only estimated to be."""

    won: int
    lost: int
    likely_won: int
    likely_lost: int


class Spread(Record):
    """Our gain in the sampled markets. A tenth fall below `low`, and a tenth above `high`."""

    low: Fraction
    median: Fraction
    high: Fraction


class Samples(Record):
    """How we fare in `count` markets in which every site is off by up to `error` percent."""

    count: int
    error: int
    seed: int
    best_play: Tally | None
    opening: Tally | None
    unaffordable: int
    gains: Spread | None


class Stress(Result):
    """How far the gain, the verdict and the opening survive wrong inputs. Its table is `shocks`."""

    _table = "shocks"

    winner: Firm | None
    proved: bool
    opening: list[str] | None
    expected: Fraction
    overpay: Overpay | None
    rival_cash: CashRange | None
    shocks: list[Shock]
    samples: Samples


class Holdings(Record):
    """A firm's cash, gain and sites, the `turns` that it has taken, and the deal terms that are in force."""

    cash: Fraction
    gain: Fraction
    funding: Fraction
    sites: list[str]
    turns: int
    passes: int
    max_deals: int | None
    leverage: Fraction | None
    reinvest: Fraction | None
    target: Fraction | None


class Cap(Record):
    """A firm may own at `most` so many of these sites. `held` is our count and the rival's."""

    name: str | None
    most: int
    firm: Firm | None
    sites: list[str]
    held: list[int]


class Position(Result):
    """Who has what, which sites are `free`, and whose turn it is. Its table has a row for each firm."""

    winner: Firm | None
    ending: Ending | None
    mover: Firm | None
    target: Fraction | None
    us: Holdings
    rival: Holdings
    free: list[str]
    notes: list[str]
    on_sale: list[str] | None
    other: list[str] | None
    caps: list[Cap] | None

    def _rows(self) -> list[dict[str, Any]]:
        return [{"firm": "us", **self.us.to_dict()}, {"firm": "rival", **self.rival.to_dict()}]


class Simulation(Result):
    """One game between the machine players `us` and `rival`. It proves nothing. Its table is `line`."""

    _table = "line"

    winner: Firm | None
    ending: Ending | None
    us: str
    rival: str
    hurried_after: int | None
    seconds: float
    line: list[Turn]


class Verification(Result):
    """What a certificate proves: the `winner`, or a range from `lower` to `upper`."""

    question: Literal["winner", "value", "budget", "advice"]
    winner: Firm | None
    lower: Fraction | None
    upper: Fraction | None
    exact: bool | None
    opening: list[str] | None
    lemmas: int
    seconds: float


class Decision(Result):
    """Whether a formula is true. `truth` is `None` if the search stopped first. Its table is `line`."""

    _table = "line"

    truth: bool | None
    proved: bool
    winner: Firm | None
    witness: dict[str, bool] | None
    assignment: dict[str, bool] | None
    line: list[Turn] | None
    nodes: int
    seconds: float


Score: TypeAlias = Fraction | Literal["win", "loss"]


class TreePass(Record):
    """A stretch of a search with one window at its `root`, and what it found."""

    root: int
    alpha: Score
    beta: Score
    value: Score
    bound: Bound


class TreeNode(Record):
    """One visit to a position.

    Attributes:
        buy: The turn that led here, or `None` at a root.
        alpha: With `beta`, the window on entry. `"loss"` is minus infinity, and `"win"` is infinity.
        bound: Whether `value` is exact, or a lower or an upper bound.
        best: Whether it lies on the best line.
        children: Places in `Tree.nodes`.
        unsearched: The first ten moves that were not searched; `unsearched_count` is `None` over a thousand.
    """

    buy: list[str] | None
    mover: Firm
    in_pass: int
    alpha: Score
    beta: Score
    value: Score
    bound: Bound
    kind: Literal["leaf", "searched", "cut", "recalled", "open"]
    ending: Ending | None
    best: bool
    children: list[int]
    unsearched: list[list[str]]
    unsearched_count: int | None


class Tree(Result):
    """Every position that a textbook search entered, in order. A `winner` is proved. Its table is `nodes`."""

    _table = "nodes"

    algorithm: str
    depth: int | None
    heuristic: int | None
    value: Score
    winner: Firm | None
    line: list[list[str]]
    passes: list[TreePass]
    nodes: list[TreeNode]

    def to_dot(self) -> str:
        """Write it for Graphviz."""
        return self._form(self._answer.dot(), "DOT")
