import json
import pickle

import pytest

import landgrab
from landgrab import ArgumentError, FileError, InputError, UsageError

BAD = [
    (lambda _: landgrab.load("missing.toml"), FileError, "missing.toml"),
    (lambda _: landgrab.load(3), ArgumentError, "a path, a dict or a pandas DataFrame"),
    (lambda _: landgrab.load("target = 1\ncash = [\n"), InputError, "line 2"),
    (lambda _: landgrab.example("madird"), UsageError, 'did you mean "madrid"'),
    (lambda _: landgrab.solve("market.toml"), ArgumentError, "landgrab.load"),
    (lambda _: landgrab.Scenario("market.toml"), ArgumentError, "landgrab.load"),
    (lambda _: landgrab.generate(sites=0), UsageError, "sites: "),
    (lambda market: market.replace(csah=1), ArgumentError, "did you mean cash?"),
    (lambda market: market.replace(cash=float("nan")), InputError, "cash: this is not an amount"),
    (lambda market: market.replace(cash=True), ArgumentError, "cash: "),
    (lambda market: market.replace(horizon=2.5), UsageError, "horizon: "),
    (lambda market: market.replace(rival_reinvest=55), UsageError, "rival_reinvest: "),
    (lambda market: market.replace(skip_incomplete="False"), ArgumentError, "True or False"),
    (lambda market: market.replace(set={"site.statoin.cost": 1}), InputError, 'did you mean "station"'),
    (lambda market: market.replace(after=[["station", "market"]]), InputError, "buy less"),
    (lambda market: landgrab.solve(market.replace(target=None)), UsageError, "target=AMOUNT"),
    (lambda market: landgrab.solve(market, time_limit=float("nan")), UsageError, "time_limit: "),
    (lambda market: landgrab.solve(market, timelimit=1), ArgumentError, "did you mean time_limit?"),
    (lambda market: landgrab.solve(market, threads=10**30), UsageError, "threads: "),
    (lambda market: landgrab.solve(market, memory="lots"), UsageError, "256M"),
    (lambda market: landgrab.solve(market, progress=True), ArgumentError, "progress: "),
    (lambda market: landgrab.advise(market, algorithm="sss"), UsageError, '"estimate"'),
    (lambda market: landgrab.stress(market, error=0.1), UsageError, "error: "),
    (lambda market: landgrab.simulate(market, rival="human"), UsageError, "greedy"),
    (lambda market: landgrab.compare(market, vary={"us.cash": 5}), ArgumentError, "a list"),
    (lambda market: landgrab.compare(market, market.replace(after="pass")), UsageError, "landgrab.advance"),
    (lambda market: landgrab.tree(market, algorithm="minimax"), UsageError, "depth="),
    (lambda market: landgrab.value(market).to_csv(), UsageError, "to_pandas"),
]


@pytest.mark.parametrize(("call", "kind", "says"), BAD, ids=[says for _, _, says in BAD])
def test_bad_input_raises_its_own_kind_with_the_cure(call, kind, says, starter):
    with pytest.raises(landgrab.Error) as caught:
        call(starter)
    # A worker process sends its exception as a pickle.
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), says in str(error)) == (kind, True)
    assert error.cause in str(error)
    assert f"help: {error.help}" in str(error)


def test_a_message_holds_nothing_that_a_terminal_obeys(starter):
    with pytest.raises(InputError) as caught:
        starter.replace(after="\x1b[2J")
    assert "\x1b" not in str(caught.value)


def test_a_panic_becomes_an_ordinary_exception(starter):
    tree = landgrab.tree(starter, depth=1)
    version, stored = tree.__getstate__()
    broken = json.loads(stored)
    broken["tree"]["nodes"][0]["children"] = [999]
    tree.__setstate__((version, json.dumps(broken)))
    with pytest.raises(landgrab.InternalError, match="index out of bounds"):
        str(tree)
