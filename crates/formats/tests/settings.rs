//! What-ifs as people type them.

use landgrab_formats::{Overrides, ReadError, Setting, apply_settings, read_market, write_toml};
use landgrab_game::{Firm, Scenario};

const MARKET: &str = r#"{
    "unit": "k$", "target": 9, "horizon": 4, "us": {"cash": 5}, "rival": {"name": "Summit", "cash": 5},
    "site": [
        {"id": "Alder Vets", "cost": 1, "gain": 1}, {"id": "St. Mary's, a=b", "cost": 2, "gain": 1, "owner": "other"},
        {"id": "x.cost=y", "cost": 3, "gain": 1, "lat": 1, "lon": 2}
    ],
    "bonus": [
        {"name": "Austin", "gain": 1, "need": 2, "sites": ["Alder Vets", "x.cost=y"]},
        {"name": "Tier", "gain": 1, "sites": ["Alder Vets"]}, {"name": "Tier", "gain": 1, "sites": ["x.cost=y"]}
    ],
    "cap": [{"most": 1, "sites": ["Alder Vets", "x.cost=y"]}]
}"#;

fn read(text: &str) -> Scenario {
    read_market(text, &Overrides::default()).unwrap()
}

fn set(mut scenario: Scenario, texts: &[&str]) -> Result<(Scenario, Vec<String>), ReadError> {
    let settings = texts.iter().map(|text| Setting::read(text)).collect::<Result<Vec<_>, _>>()?;
    apply_settings(&mut scenario, &settings).map(|warnings| (scenario, warnings))
}

#[test]
fn every_key_is_set_as_a_file_sets_it() {
    let settings = "name=A=B.c|unit=£|notes=Checked|start_year=2027|gain_label=EBITDA|target=1.2M|goal=Reach|\
        first=summit|horizon=7|max-passes=2|us.name=We|us.cash=600k|us.funding=1/3|us.max_deals=2|us.leverage=2.5x|\
        us.reinvest=55%|rival.target = 1,500,000|site.a.id=c|site.c.cost=3|site.c.gain=4|site.c.region=North|\
        site.c.rival_cost=5|site.c.rival_gain=6|site.c.only=us|site.c.from_turn=2|site.c.lon=-2|site.c.lat=1.5|\
        site.b.owner=other|bonus.1.name=N|bonus.N.gain=7|bonus.N.sites=c, b|bonus.N.need=1|bonus.N.firm=rival|\
        cap.1.name=C|cap.C.most=0|cap.C.sites=b|cap.C.firm=We";
    let before = r#"{"us": {"cash": 1}, "rival": {"name": "Summit", "cash": 1},
        "site": [{"id": "a", "cost": 1, "gain": 1}, {"id": "b", "cost": 1, "gain": 1, "owner": "us"}],
        "bonus": [{"gain": 1, "sites": ["a"]}], "cap": [{"most": 1, "sites": ["a"]}]}"#;
    let after = r#"{"name": "A=B.c", "unit": "£", "notes": ["Checked"], "start_year": 2027, "gain_label": "EBITDA",
        "target": 1200000, "goal": "reach", "first": "rival", "horizon": 7, "max_passes": 2,
        "us": {"name": "We", "cash": 600000, "funding": "1/3", "max_deals": 2, "leverage": 2.5, "reinvest": 0.55},
        "rival": {"name": "Summit", "cash": 1, "target": 1500000},
        "site": [{"id": "c", "cost": 3, "gain": 4, "region": "North", "rival_cost": 5, "rival_gain": 6, "only": "us",
            "from_turn": 2, "lat": 1.5, "lon": -2}, {"id": "b", "cost": 1, "gain": 1, "owner": "other"}],
        "bonus": [{"name": "N", "gain": 7, "need": 1, "firm": "rival", "sites": ["c", "b"]}],
        "cap": [{"name": "C", "most": 0, "firm": "us", "sites": ["b"]}]}"#;
    let (changed, _) = set(read(before), &settings.split('|').collect::<Vec<_>>()).unwrap();
    assert_eq!(write_toml(&changed), write_toml(&read(after)));
}

#[test]
fn an_id_may_hold_dots_commas_and_equals_signs() {
    let settings = ["site.St. Mary's, a=b.owner=rival", "site.\"x.cost=y\".cost=8", "site.\"Alder Vets\".gain=2"];
    let sites = set(read(MARKET), &settings).unwrap().0.sites;
    assert_eq!((sites[1].owner, sites[1].third_party), (Some(Firm::Rival), false));
    assert_eq!((sites[2].cost, sites[0].gain), (8.into(), 2.into()));
}

#[test]
fn none_takes_a_key_out() {
    let settings = ["target=none", "horizon=None", "site.\"x.cost=y\".lat=none", "cap.1.most=none", "unit=\"none\""];
    let (scenario, _) = set(read(MARKET), &settings).unwrap();
    assert!(scenario.no_target && scenario.horizon.is_none() && scenario.sites[2].location.is_none());
    assert_eq!((scenario.caps[0].most, scenario.unit.as_deref()), (2, Some("none")));
}

#[test]
fn a_scale_on_top_of_the_units_is_a_warning() {
    let (_, warnings) = set(read(MARKET), &["us.cash=25M", "rival.cash=25"]).unwrap();
    assert_eq!(warnings, ["us.cash: amounts are in k$, so this is 25000000 k$; if you meant 25000 k$, write 25000"]);
}

#[test]
fn an_error_has_its_place_its_cause_and_its_cure() {
    for (setting, column, cause, cure) in [
        ("us.cash", 1, "no =", "us.KEY=VALUE"),
        ("=3", 1, "unknown key", "KEY=VALUE"),
        ("cash=3", 1, "unknown key", "us.cash or rival.cash"),
        ("rival-cash=3", 1, "unknown key", "write rival.cash"),
        ("us.target=3", 4, "unknown key", "with no firm"),
        ("us.csah=3", 4, "unknown key", "\"cash\""),
        ("sites.a.cost=3", 1, "no path begins", "\"site\""),
        ("site.cost=3", 1, "needs an id", "site.NAME.cost"),
        ("site.Alder Vet.cost=3", 6, "no site has", "\"Alder Vets\""),
        ("site.Alder Vets.price=3", 17, "unknown key", "its cost"),
        ("site.Alder Vets.cost=-3", 22, "cost is \"-3\"", "0 or more"),
        ("site.Alder Vets.cost=none", 22, "not an amount", "250"),
        ("site.Alder Vets.owner=rivl", 23, "no such choice", "\"rival\""),
        ("site.Alder Vets.from_turn=2028", 27, "a year", "count turns"),
        ("site.Alder Vets.lat=3", 1, "only one of", "set both"),
        ("site.Alder Vets.id=x.cost=y", 20, "another site", "choose"),
        ("us.cash=", 9, "cash is blank", "250"),
        ("us.max_deals=0", 14, "whole number", "1 or more"),
        ("us.reinvest=55", 13, "not a share", "55%"),
        ("bonus.Austn.gain=1", 7, "no bonus is called", "\"Austin\""),
        ("bonus.Tier.gain=1", 7, "2 bonuses are called", "2, 3"),
        ("bonus.Austin.need=3", 19, "whole number", "from 1 to 2"),
        ("bonus.Austin.sites=Alder Vets", 20, "needs 2 sites", "need lower"),
        ("cap.2.most=1", 5, "no cap is called", "from 1 to 1"),
        ("cap.1.sites=Alder Vets, Elm", 25, "no site has", "such as"),
    ] {
        let error = set(read(MARKET), &[setting]).unwrap_err();
        assert_eq!(error.line_and_column(), Some((1, column)), "{error}");
        assert!(error.cause().contains(cause) && error.help().unwrap().contains(cure), "{error}");
    }
}

#[test]
fn no_part_of_a_setting_panics() {
    let whole = "site.\"é.\"=.a=b\".cost==é.1";
    let ends = Vec::from_iter(whole.char_indices().map(|(at, _)| at).chain([whole.len()]));
    for (&from, &to) in ends.iter().flat_map(|from| ends.iter().filter(move |&to| to >= from).map(move |to| (from, to)))
    {
        let text = format!("{}{}", &whole[..from], &whole[to..]);
        assert!(set(read(MARKET), &[&text]).is_err(), "{text}");
    }
}
