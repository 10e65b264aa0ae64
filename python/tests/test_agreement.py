"""Python gives the answers of the command, and of brute force."""

import json
from fractions import Fraction

import pytest

import landgrab
from helpers import reference_games, run

QUESTIONS = ["show", "advise", "sites", "solve", "openings", "value", "budget", "plan", "stress", "simulate", "tree"]
EXTRA = {"stress": {"samples": 3}, "tree": {"depth": 2}, "simulate": {"us": "greedy", "rival": "h5:2"}}
MARKETS = [
    ("market", 7, 1, {}),
    ("thesis", 6, 2, {}),
    ("deals", 7, 3, {"target": 900}),
    ("slow", 5, 4, {"leverage": 2}),
]


def flags(keywords):
    return [word for name, value in keywords.items() for word in ("--" + name.replace("_", "-"), value)]


def comparable(value):
    """Without times, and with every amount as a fraction."""
    if isinstance(value, dict):
        return {key: comparable(it) for key, it in value.items() if key not in ("seconds", "format", "scenario")}
    if isinstance(value, list):
        return [comparable(it) for it in value]
    return Fraction(value) if isinstance(value, str) and value.replace("/", "").isdigit() and "/" in value else value


def command(*arguments):
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return comparable(json.loads(done.stdout, parse_float=Fraction))


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize(("family", "sites", "seed", "changes"), MARKETS, ids=[market[0] for market in MARKETS])
def test_each_question_has_the_commands_answer(question, family, sites, seed, changes, tmp_path):
    file = tmp_path / "market.json"
    file.write_text(run("generate", family, "--sites", sites, "--seed", seed, "--json").stdout)
    market = landgrab.generate(family, sites=sites, seed=seed).replace(**changes)
    keywords = EXTRA.get(question, {}) | ({} if question == "show" else {"threads": 1})
    limits = {} if question == "show" else {"time_limit": None}
    ours = getattr(landgrab, question)(market, **keywords, **limits)
    theirs = command(question, file, *flags(changes | keywords | dict.fromkeys(limits, "none")))
    assert comparable(ours.to_dict()) == theirs


def test_compare_and_qbf_have_the_commands_answers(starter):
    ours = landgrab.compare(starter, vary={"us.cash": [50, 99.5], "us.max_deals": [1, None]}, threads=1)
    varied = ["--vary", "us.cash=50,99.5", "--vary", "us.max_deals=1,none"]
    assert comparable(ours.to_dict()) == command("compare", "--example", "starter", *varied, "--threads", 1)
    assert {case.scenario for case in ours.cases} == {"Five cafés"}
    formula = "tqbf:x y:(x ^ y)"
    assert comparable(landgrab.qbf(formula, threads=1).to_dict()) == command("qbf", formula, "--threads", 1)


def test_every_keyword_changes_what_its_option_does(starter):
    changes = {
        "target": 60,
        "cash": 90,
        "rival_cash": 70,
        "funding": 1,
        "rival_funding": 2,
        "rival_target": 65,
        "max_deals": 2,
        "rival_max_deals": 1,
        "leverage": 0.5,
        "rival_leverage": 1,
        "reinvest": 0.55,
        "rival_reinvest": "60%",
        "first": "rival",
        "horizon": 7,
        "max_passes": 3,
        "name": "N",
        "unit": "$",
        "us_name": "U",
        "rival_name": "R",
    }
    written = run("advance", "--example", "starter", "--after", "beach; market", *flags(changes)).stdout
    assert landgrab.advance(starter.replace(**changes), [["beach"], ["market"]]) == landgrab.load(written)


@pytest.mark.parametrize("name", ["small.jsonl", "deals.jsonl"])
def test_dicts_have_the_answers_of_brute_force(name):
    for game in reference_games(name, 4):
        market = landgrab.load(game["scenario"])
        solution, value = landgrab.solve(market, threads=1), landgrab.value(market, threads=1)
        assert (solution.winner, solution.proved) == (game["winner"], True)
        assert (float(value.lower), value.exact) == (pytest.approx(game["value"]), True)
