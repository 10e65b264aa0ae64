"""Gambit, OpenSpiel and Graphviz read what `tree` writes."""

import io
import json
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import pygambit
import pyspiel
import pytest
from open_spiel.python.algorithms.minimax import alpha_beta_search

import landgrab
from helpers import reference_games, run

NAMES = ['a "b", c', "ends in \\", "\\N &lt; <b>", "two  spaces", "Móstoles 東 🏠", "{ } ;", "pass", "x\ny\x1b"]


def exports(name):
    """The reference games whose whole tree is small enough for a search in Python, each with its file."""
    found = []
    for game in reference_games(name, 3):
        try:
            found.append((game, landgrab.efg(landgrab.load(game["scenario"]), max_nodes=2000)))
        except landgrab.UsageError:
            continue
    assert len(found) >= 40
    assert {game["winner"] for game, _ in found} == {"us", "rival"}
    return found


def spiel_value(text):
    return alpha_beta_search(pyspiel.load_efg_game(text), maximum_depth=201, maximizing_player_id=0)[0]


def gambit(text):
    return pygambit.read_efg(io.StringIO(text))


def shape(text):
    """Each node's kind, player or outcome, and count of labels."""
    return [(line.split()[0], line.split()[2], line.count('"')) for line in text.splitlines()[3:]]


def drawn(dot):
    """The lines of text in Graphviz's picture."""
    done = subprocess.run(["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True)
    assert done.stderr == b""
    return [text.text for text in ElementTree.fromstring(done.stdout).iterfind(".//{*}text")]


def named_market():
    sites = [{"id": name, "cost": 1, "gain": 1} for name in NAMES]
    scenario = {"name": NAMES[0] + NAMES[1], "target": 2, "site": sites}
    return landgrab.load(scenario, cash=1, rival_cash=1, us_name=NAMES[1], rival_name=NAMES[1])


@pytest.mark.parametrize("name", ["small.jsonl", "deals.jsonl"])
def test_both_load_the_games_and_openspiel_names_the_winner(name):
    for game, text in exports(name):
        assert spiel_value(text) == {"us": 1, "rival": -1}[game["winner"]], game["scenario"]
        loaded = gambit(text)
        assert (len(loaded.players), loaded.is_const_sum, loaded.is_perfect_recall) == (2, True, True)
        assert shape(loaded.to_efg()) == shape(text)


def test_gambit_solves_the_commands_file():
    text = run("tree", "eje:(mill,2,2),(quay,2,1)::2:2:2", "--horizon", 1, "--format", "efg").stdout
    equilibrium = pygambit.nash.lp_solve(gambit(text), rational=True).equilibrium
    assert (equilibrium.payoffs["us"], equilibrium.payoffs["rival"]) == (1, -1)


def test_an_open_game_pays_its_guess_and_one_with_no_target_its_gain(starter):
    guess = landgrab.tree(starter, depth=3).value
    assert spiel_value(landgrab.efg(starter, depth=3)) == pytest.approx(guess - Fraction(1, 2))
    market = starter.replace(target=None, horizon=2, set={"site.beach.gain": "31/3"})
    assert spiel_value(landgrab.efg(market)) == pytest.approx(landgrab.value(market).lower)
    assert gambit(landgrab.efg(market)).is_const_sum


def test_names_come_back_from_an_efg_file():
    text = landgrab.efg(named_market(), depth=1)
    state = pyspiel.load_efg_game(text).new_initial_state()
    labels = [state.action_to_string(action) for action in state.legal_actions()]
    turns = [json.loads(f'"{label}"') for label in labels]
    assert [landgrab.show(named_market().replace(after=turn)).us.sites for turn in turns] == [*([n] for n in NAMES), []]
    assert gambit(text).get_actions(pygambit.H.path()) == labels
    # Gambit 16.7 takes no other labels.
    assert all(label.isascii() and label.isprintable() and "  " not in label for label in labels)


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "sss", "mtdf"])
def test_graphviz_draws_every_node(algorithm):
    for game in reference_games("deals.jsonl", 90):
        tree = landgrab.tree(landgrab.load(game["scenario"], max_deals=1), algorithm=algorithm, depth=2)
        turns = [line for line in drawn(tree.to_dot()) if line.startswith(("us: ", "rival: "))]
        assert len(turns) == sum(node.buy is not None for node in tree.nodes) > 0


def test_graphviz_draws_names_as_text():
    lines = drawn(landgrab.tree(named_market().replace(us_name=None), depth=1).to_dot())
    assert {"us: ends in \\", 'us: "\\N &lt; <b>"', "us: Móstoles 東 🏠", 'us: "a ""b"", c"'} <= set(lines)
