import copy
import pickle
from pathlib import Path

import dask
import joblib
import pytest

import landgrab


def everything(folder):
    """One of each thing that users store. `data/version-1.pickle` is this list, as that version wrote it."""
    market = landgrab.example("starter", after="pass; pass", cash="100/3", leverage=2, max_deals=2)
    questions = [landgrab.show, landgrab.advise, landgrab.sites, landgrab.solve, landgrab.openings, landgrab.value]
    questions += [landgrab.budget, landgrab.plan, landgrab.compare, landgrab.simulate]
    results = [question(market) for question in questions]
    for question in "winner", "value":
        landgrab.certify(market, folder / "p", question=question)
        results.append(landgrab.verify(market, folder / "p"))
    results += [landgrab.stress(market, samples=2), landgrab.tree(market, depth=1), landgrab.qbf("tqbf:x y:(x ^ y)")]
    return [market, *results, results[1].line[0], landgrab.report(market, title="Board", time_limit=5)]


def test_a_copy_is_equal_and_is_shown_alike(tmp_path):
    *stored, report = everything(tmp_path)
    for original in stored:
        for copied in pickle.loads(pickle.dumps(original)), copy.deepcopy(original):
            assert (copied, str(copied)) == (original, str(original))
    assert pickle.loads(pickle.dumps(report)).to_html() == report.to_html()


def test_version_1_is_still_read():
    market, *results, turn, report = pickle.loads((Path(__file__).parent / "data/version-1.pickle").read_bytes())
    assert landgrab.show(market).us == results[0].us
    assert {type(result) for result in results} == set(landgrab.Result.__subclasses__())
    for result in results:
        assert str(result).strip()
        assert len(result.to_pandas()) > 0
    assert (turn.buy, results[5].lower) == (results[1].buy, landgrab.value(market).lower)
    assert "<title>Board" in report.to_html()


def test_a_later_version_is_refused(starter):
    for stored in starter, landgrab.show(starter):
        with pytest.raises(landgrab.InputError, match="upgrade"):
            stored.__setstate__((2, *stored.__getstate__()[1:]))


def test_a_sweep_runs_on_joblib(starter):
    markets = [starter.replace(cash=cash) for cash in (40, 70, 100)]
    found = joblib.Parallel(n_jobs=2)(joblib.delayed(landgrab.value)(market, threads=1) for market in markets)
    assert found == [landgrab.value(market, threads=1) for market in markets]


def test_a_sweep_runs_on_dask(starter):
    jobs = [dask.delayed(landgrab.value, pure=True)(starter.replace(cash=cash), threads=1) for cash in (40, 100)]
    found = dask.compute(*jobs, scheduler="processes", num_workers=2)
    assert found[0].lower < found[1].lower == 100
