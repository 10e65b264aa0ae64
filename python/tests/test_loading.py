from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import landgrab
from helpers import CHECKOUT, python

SITE = {"id": "a", "cost": 1, "gain": 1}


def load(**scenario):
    return landgrab.load({"site": [SITE], "us": {"cash": 1}, "rival": {"cash": 1}} | scenario)


@pytest.mark.parametrize(
    ("given", "exact"),
    [
        (0.1, "1/10"),
        (1.125, "9/8"),
        (2e16, "2e16"),
        (1e-7, "1e-7"),
        (2**53 + 1, "9007199254740993"),
        (np.float32(0.1), "1/10"),
        (np.float64(17.93), "17.93"),
        (np.int8(7), "7"),
        (Decimal("1.10E+3"), "1100"),
        (Fraction(1, 3), "1/3"),
        ("1/3", "1/3"),
    ],
)
def test_amounts_go_in_as_they_print_and_come_back_exact(given, exact):
    for market in load(us={"cash": given}), load().replace(cash=given), load().replace(set={"us.cash": given}):
        cash = landgrab.show(market).us.cash
        assert (type(cash), cash) == (Fraction, Fraction(exact))


def test_a_path_a_dict_and_a_text_give_the_same_scenario(tmp_path):
    clinics = landgrab.example("clinics", set={"us.cash": Fraction(10_000, 3)})
    (tmp_path / "c.toml").write_text(clinics.to_toml(), encoding="utf-8")
    for source in tmp_path / "c.toml", str(tmp_path / "c.toml"), clinics.to_dict(), clinics.to_toml(), clinics:
        assert landgrab.load(source) == clinics
    assert clinics.replace(horizon=1) != clinics
    assert set(landgrab.examples()) >= {"clinics", "madrid"}


def test_a_table_takes_its_options_and_warns_of_what_it_leaves_out():
    table = CHECKOUT / "examples/tutorial/gyms.csv"
    with pytest.warns(landgrab.InputWarning, match="left out") as caught:
        market = landgrab.load(table, cash="900k", rival_cash=7e5, skip_incomplete=True, region_bonus=0.1)
    assert caught[0].filename == __file__
    assert market.to_dict()["bonus"]
    assert any("Asking price" in note for note in market.notes)


def test_comparisons_and_formulas_pass_on_their_warnings(starter):
    with pytest.warns(landgrab.InputWarning, match="if you meant 1200 k€") as caught:
        landgrab.compare(starter, vary={"us.cash": ["1.2M"]})
    assert caught[0].filename == __file__
    with pytest.warns(landgrab.InputWarning, match="the header is"):
        assert landgrab.qbf("p cnf 1 2\ne 1 0\n1 0\n").truth


def test_none_takes_a_key_out(starter):
    assert landgrab.show(starter.replace(target=None)).target is None
    assert starter.replace(horizon=np.float64(3)).replace(horizon=None) == starter


def test_turns_are_kept_through_changes_and_their_ids_may_be_any_text():
    sites = [SITE | {"id": name} for name in ["pass", 'a, "b"; c', "d", "e"]]
    market = load(site=sites).replace(after=[["pass"], ['a, "b"; c']]).replace(horizon=9)
    position = landgrab.show(market)
    assert (position.us.sites, position.rival.sites, position.free) == (["pass"], ['a, "b"; c'], ["d", "e"])
    assert landgrab.show(landgrab.advance(market, [["d"]])).us.sites == ["pass", "d"]


@pytest.mark.parametrize(
    ("scenario", "place", "says"),
    [
        ({"site": [SITE, {"id": "b", "cots": 1}]}, "scenario['site'][1]['cots']", 'did you mean "cost"'),
        ({"site": [SITE | {"cost": float("nan")}]}, "scenario['site'][0]", "no cost"),
        ({"site": [SITE | {"cost": True}]}, "scenario['site'][0]['cost']", "a number"),
        ({"site": [SITE | {"gain": -1}]}, "scenario['site'][0]['gain']", "0 or more"),
        ({"horizon": float("nan")}, "scenario['horizon']", "whole number"),
        ({"us": {"cash": float("inf")}}, "scenario['us']['cash']", "digits"),
        ({"bonus": [{"gain": 1, "sites": ["z"]}]}, "scenario['bonus'][0]['sites'][0]", "no site"),
        ({"name": "\ud800"}, "scenario['name']", "Unicode"),
    ],
)
def test_a_bad_dict_is_refused_at_its_key(scenario, place, says):
    with pytest.raises(landgrab.Error, match=says) as caught:
        load(**scenario)
    assert caught.value.place == place
    assert caught.value.help in str(caught.value)


def test_a_dict_that_holds_itself_is_refused():
    scenario = {}
    scenario["us"] = scenario
    with pytest.raises(landgrab.InputError, match="nested"):
        landgrab.load(scenario)


def test_pandas_is_optional():
    output = python("""
import sys
sys.modules["pandas"] = sys.modules["numpy"] = sys.modules["typing_extensions"] = None
import landgrab
advice = landgrab.advise(landgrab.load(landgrab.example("starter").to_dict()))
print(advice.expected, "<svg" in advice._repr_html_())
try:
    advice.to_pandas()
except ImportError as error:
    print(error)
""")
    assert output.startswith("100 True\nto_pandas needs pandas")
