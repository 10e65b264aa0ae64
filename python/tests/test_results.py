import doctest
import html
import re
from fractions import Fraction

import pytest

import landgrab
from helpers import CHECKOUT, run

MARKUP = '<img src=x onerror="alert(1)">'


def test_fields_are_named_and_cannot_change(starter):
    advice = landgrab.advise(starter)
    assert (advice.buy, advice.line[0].cash, advice.line[0].paid) == (["harbour", "beach"], 55, None)
    assert "floor" in dir(advice)
    with pytest.raises(AttributeError, match="its fields are buy, "):
        _ = advice.flor
    with pytest.raises(AttributeError, match="cannot be changed"):
        advice.floor = 0


def test_a_table_has_floats_unless_it_is_asked_to_be_exact(starter):
    worth = landgrab.sites(starter)
    frame, exact = (worth.to_pandas(exact=exact).set_index("id") for exact in (False, True))
    assert (frame.multiple.dtype, frame.price["station"], len(frame)) == ("float64", 100, 5)
    assert exact.loss["harbour"] == next(site.loss for site in worth.sites if site.id == "harbour")
    assert isinstance(exact.multiple["station"], Fraction)


def test_each_result_has_its_table(starter):
    later = starter.replace(after="harbour, beach; market")
    assert landgrab.solve(later).to_pandas().turn.tolist()[:3] == [2, 2, 3]
    assert landgrab.show(later).to_pandas().gain.tolist() == [45, 20]
    assert landgrab.value(later).to_pandas().lower.tolist() == [100]
    assert landgrab.stress(starter, samples=0).to_pandas().percent.abs().max() == 30
    cases = landgrab.compare(starter, vary={"us.cash": [50, 100], "first": ["us", "rival"]}).to_pandas()
    assert cases.pivot_table(index="us.cash", columns="first", values="expected").loc[100.0, "us"] == 100
    over = landgrab.openings(starter.replace(target=0)).to_pandas()
    assert (len(over), over.columns[0]) == (0, "buy")


def test_text_and_csv_are_the_commands(starter):
    plan = landgrab.plan(starter)
    assert str(plan) == run("plan", "--example", "starter").stdout
    assert plan.to_csv() == run("plan", "--example", "starter", "--csv").stdout


def test_a_notebook_shows_the_reports_chart(starter):
    report = landgrab.report(starter, time_limit=5)
    lines = re.findall(r'<path class="(?:us|rival)"[^>]*>', report.advice._repr_html_())
    assert len(lines) == 2
    assert all(line in report.to_html() for line in lines)
    assert html.escape(report.to_html()) in report._repr_html_()


def test_names_stay_text_in_every_view(starter):
    scenario = starter.to_dict() | {"name": MARKUP + "\x1b[2J", "bonus": []}
    scenario["site"][0]["id"] = MARKUP
    market = landgrab.load(scenario, us_name=MARKUP)
    report = landgrab.report(market, time_limit=5)
    for shown in market, report, report.advice, report.sites, landgrab.tree(market, depth=1):
        assert "img src" in shown._repr_html_()
        assert "<img" not in shown._repr_html_()
        assert "\x1b" not in str(shown) + repr(shown)


def test_a_report_is_saved_and_has_its_answers(starter, tmp_path):
    report = landgrab.report(starter.replace(target=None), title="Board", period="quarter", time_limit=5)
    assert (report.solution, report.budget, report.value.lower) == (None, None, 100)
    report.save(tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert ("<title>Board" in page, "Quarter" in page) == (True, True)
    with pytest.raises(landgrab.FileError, match="cannot write"):
        report.save(tmp_path / "missing/r.html")


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pages = [(CHECKOUT / "docs" / name).read_text(encoding="utf-8") for name in ("python.md", "trees.md")]
    for text in landgrab.__doc__, *pages:
        examples = doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "docs", None, 0)
        failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
        assert (failed, tried > 0) == (0, True)
