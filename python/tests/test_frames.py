"""DataFrames as people have them."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import landgrab

PRICES = ["100.1", "200.125", "300"]
FRAME = pd.DataFrame({"Name": ["A", "<B> & é", "C"], "Price": list(map(float, PRICES)), "EBITDA": [10, 20, 30]})


def sites(source, **options):
    return landgrab.load(source, cash=500, rival_cash=500, **options).to_dict()["site"]


SAME = {
    "plain": FRAME,
    "named index": FRAME.set_index("Name"),
    "unnamed index": FRAME.set_index("Name").rename_axis(None).assign(remark=["x", "y", "z"]),
    "index and column": FRAME.set_index("Name", drop=False),
    "filtered": FRAME.set_axis([7, 3, 9]),
    "saved with its index": FRAME.assign(**{"Unnamed: 0": [0, 1, 2]}),
    "two header rows": FRAME.set_axis(
        pd.MultiIndex.from_tuples([("Name", ""), ("Deal", "Price"), ("2026", "EBITDA")]), axis=1
    ),
    "nullable": FRAME.convert_dtypes(),
    "float32": FRAME.astype({"Price": "float32", "EBITDA": "uint8"}),
    "nullable float32": FRAME.astype({"Price": "Float32"}),
    "categorical": FRAME.astype({"Price": "float32"}).astype("category"),
    "decimals": FRAME.assign(Price=list(map(Decimal, PRICES))),
    "fractions": FRAME.assign(Price=list(map(Fraction, PRICES))),
    "text": FRAME.assign(Price=["$100.10", "$200.125", "$300"]),
    "no owners": FRAME.assign(Owner=[None, np.nan, pd.NA]),
}


@pytest.mark.parametrize("name", SAME)
def test_each_shape_gives_the_same_sites(name):
    rows = zip(FRAME.Name, map(Fraction, PRICES), FRAME.EBITDA, strict=True)
    assert sites(SAME[name]) == [{"id": id, "cost": cost, "gain": gain} for id, cost, gain in rows]


@pytest.mark.parametrize(
    ("frame", "place", "says"),
    [
        (FRAME.assign(Price=[100, 200, np.nan]), "DataFrame.iloc[2]", "skip_incomplete=True"),
        (FRAME.assign(Price=[100, np.inf, 300]), "DataFrame.iloc[1]", "inf"),
        (FRAME.assign(EBITDA=[-1, 2, 3]), "DataFrame.iloc[0]", "negative"),
        (FRAME.assign(Price=["1.200", "2.300", "3.400"], EBITDA=[99.5] * 3), "DataFrame.iloc[0]", 'decimal="comma"'),
        (FRAME.assign(Price=[True, False, True]), "DataFrame", "no number"),
        (pd.concat([FRAME, FRAME.Price * 2], axis=1), "DataFrame", "cost_column"),
        (FRAME.assign(only="us"), "DataFrame", '{"site": frame}'),
        (FRAME.iloc[:0], "DataFrame", "no sites"),
        (pd.DataFrame(FRAME.to_numpy()), "DataFrame", "no header"),
        (pd.DataFrame({"Price": range(10**6)}), "DataFrame", "4,096"),
    ],
)
def test_what_is_in_doubt_is_refused_at_its_row(frame, place, says):
    with pytest.raises(landgrab.InputError) as caught:
        sites(frame)
    assert (caught.value.place, says in str(caught.value)) == (place, True)


def test_nothing_is_left_out_or_rounded_in_silence():
    with pytest.warns(landgrab.InputWarning, match='left out "C"'):
        assert len(sites(FRAME.assign(Price=[100, 200, None]), skip_incomplete=True)) == 2
    with pytest.warns(landgrab.InputWarning, match="rounded"):
        assert sites(FRAME.assign(EBITDA=[10.1 + 10.2, 20, 30]))[0]["gain"] == Fraction("20.3")
    assert sites(pd.DataFrame({"id": ["a"], "cost": [2**53 + 1], "gain": [2**50]}))[0]["cost"] == 2**53 + 1


def test_owners_regions_dates_and_places_are_read():
    listed = pd.to_datetime([None, "2029-03-01", None])
    frame = FRAME.assign(Owner=["Northpaw", None, None], Town="Ash", Available_from=listed, lat=40.125, lon=-3.5)
    first, second, _ = sites(frame, us_name="Northpaw", start_year=2027)
    assert (first["owner"], first["region"], first["lat"], second["from_turn"]) == ("us", "Ash", 40.125, 3)


def test_a_frame_in_a_dict_has_every_key_of_a_site():
    frame = pd.DataFrame({"cost": [5, 6], "gain": [1, Fraction(1, 3)], "rival_cost": [np.nan, 7]}, index=["a", "b"])
    assert sites({"site": frame}) == [
        {"id": "a", "cost": 5, "gain": 1},
        {"id": "b", "cost": 6, "gain": Fraction(1, 3), "rival_cost": 7},
    ]
    with pytest.raises(landgrab.InputError, match="two columns are called 'cost'"):
        sites({"site": pd.concat([frame, frame.cost + 1], axis=1)})


def test_it_has_only_the_title_that_it_is_given():
    assert [landgrab.load(FRAME, cash=1, rival_cash=1, **more).name for more in ({}, {"name": "T"})] == [None, "T"]


def test_a_scenarios_own_frame_reads_back():
    clinics = landgrab.example("clinics")
    assert landgrab.load(clinics.to_dict() | {"site": clinics.to_pandas()}) == clinics
