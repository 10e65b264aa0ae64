//! The deal terms in scenario files.

use std::collections::BTreeSet;

use landgrab_formats::*;
use landgrab_game::*;

const SAMPLE: &str = include_str!("data/scenario-format-2-terms.toml");
const PLAIN: &str = "target = 1\nus.cash = 1\nrival.cash = 1\n[[site]]\nid = 'a'\ncost = 1\ngain = 1\n";

fn read(text: &str) -> Result<Scenario, ReadError> {
    read_scenario(text, &Overrides::default())
}

fn amount(text: &str) -> Amount {
    text.parse().unwrap()
}

#[test]
fn every_key_is_read_into_its_field_and_written_back() {
    let scenario = read(SAMPLE).unwrap();
    let Scenario { us, rival, sites, bonuses, caps, .. } = &scenario;
    assert_eq!((scenario.start_year, scenario.gain_label.as_deref()), (Some(2027), Some("EBITDA")));
    assert_eq!((us.max_deals, us.leverage, us.reinvest), (Some(2), 3.into(), Some(amount("0.55"))));
    assert_eq!((rival.max_deals, scenario.rival_target), (Some(1), Some(1100.into())));
    assert_eq!((sites[0].rival_cost, sites[0].rival_gain), (Some(2500.into()), Some(390.into())));
    assert_eq!((sites[0].from_turn, sites[0].location), (Some(2), Location::new(30.27, -97.743_060_8)));
    assert_eq!((sites[1].only, sites[2].third_party, sites[2].owner), (Some(Firm::Us), true, None));
    assert_eq!((bonuses[0].need, bonuses[0].firm), (Some(3), Some(Firm::Us)));
    assert_eq!((caps[0].most, caps[0].firm, &caps[0].sites[..]), (1, Some(Firm::Rival), &[0, 1][..]));
    assert_eq!(write_toml(&scenario), SAMPLE);
    assert_eq!(read(&write_json(&scenario)).unwrap(), scenario);
}

/// The structs are `non_exhaustive`, so the compiler cannot tell the writer of a new field.
#[test]
fn each_field_of_a_scenario_has_a_key_in_the_sample() {
    let printed = format!("{:#?}", read(SAMPLE).unwrap());
    let names: BTreeSet<_> = printed.lines().filter_map(|line| Some(line.trim().split_once(": ")?.0)).collect();
    let keyless: Vec<_> = names.into_iter().filter(|name| !SAMPLE.contains(&format!("\n{name} = "))).collect();
    let otherwise_written = ["bonuses", "caps", "location", "no_target", "rival", "rival_target", "third_party", "us"];
    let of_an_amount = ["numer", "denom"];
    assert_eq!(keyless.into_iter().filter(|name| !of_an_amount.contains(name)).collect::<Vec<_>>(), otherwise_written);
}

#[test]
fn each_term_alone_needs_format_2_and_is_no_instance() {
    let plain = read(PLAIN).unwrap();
    assert!(write_toml(&plain).starts_with("format = 1\n") && write_eje(&plain).is_some());
    let above = [
        "start_year = 2027",
        "gain_label = 'x'",
        "us.max_deals = 1",
        "us.leverage = 1",
        "rival.reinvest = 0",
        "rival.target = 2",
    ];
    let below = [
        "owner = 'other'",
        "rival_cost = 2",
        "rival_gain = 2",
        "only = 'us'",
        "from_turn = 2",
        "lat = 0\nlon = 0",
        "[[bonus]]\ngain = 1\nsites = ['a']\nneed = 1",
        "[[bonus]]\ngain = 1\nsites = ['a']\nfirm = 'us'",
        "[[cap]]\nmost = 0\nsites = ['a']",
    ];
    for text in above.map(|key| format!("{key}\n{PLAIN}")).into_iter().chain(below.map(|key| format!("{PLAIN}{key}"))) {
        let scenario = read(&text).unwrap();
        assert!(write_toml(&scenario).starts_with("format = 2\n") && write_eje(&scenario).is_none(), "{text}");
        assert_eq!(read(&write_toml(&scenario)).unwrap(), scenario);
    }
}

#[test]
fn a_market_needs_no_target_and_an_override_gives_it_one() {
    let (text, mut overrides) = (SAMPLE.replace("target = 900\n", ""), Overrides::default());
    assert_eq!(read(&text).unwrap_err().cause(), "the scenario has no target");
    let market = read_market(&text, &overrides).unwrap();
    assert!(market.no_target && write_eje(&market).is_none());
    assert_eq!(write_toml(&market), text);
    overrides.target = Some(900.into());
    assert_eq!(read_market(&text, &overrides), read(SAMPLE));
}

#[test]
fn a_term_that_makes_no_sense_is_refused_on_its_line_in_a_small_file_and_a_large_one() {
    let pair = "sites = [\"Alder Vets\", \"Birch Vets\"]";
    for (from, to, cause, help) in [
        ("need = 3", "need = 5", "lists 4 sites", "from 1 to 4"),
        ("need = 3", "need = 0", "need is 0", "from 1 to 4"),
        ("need = 3", "most = 3", "unknown key", "has need"),
        ("reinvest = 0.55", "reinvest = 55", "above 1", "0.55 for 55%"),
        ("reinvest = 0.55", "reinvest = \"55%\"", "reinvest", "0.55 for 55%"),
        ("max_deals = 2", "max_deals = 0", "never buy", "1 or more"),
        ("max_deals = 2", "max_deals = 1.5", "whole number", "correct"),
        ("max_deals = 2", "target = 7", "unknown key", "top of the file"),
        ("leverage = 3", "leverage = -3", "negative", "0 or more"),
        ("from_turn = 2", "from_turn = 0", "from 1 to", "count turns from 1"),
        ("from_turn = 2", "from_turn = 2029", "a year", "from_turn = 3"),
        ("from_turn = 2", "from_turn = 2029-01-01", "whole number", "count turns from 1"),
        ("start_year = 2027", "start_year = 27", "start_year", "in full"),
        ("lat = 30.27\n", "", "only one of", "both"),
        ("lat = 30.27", "lat = -97.7", "-90 to 90", "swapped"),
        ("lon = -97.7430608", "lon = nan", "-180 to 180", "decimal degrees"),
        ("only = \"us\"", "only = \"other\"", "not \"us\" or \"rival\"", "us, rival"),
        ("owner = \"other\"", "owner = \"Acme\"", "or \"other\"", "us, rival, other"),
        ("most = 1", "most = -1", "whole number", "correct"),
        (pair, "sites = [\"Adler Vets\"]", "unknown id in a cap", "\"Alder Vets\""),
        (pair, "sites = [\"Elm Vets\", \"Elm Vets\"]", "this cap lists", "remove one"),
        (pair, "sites = []", "this cap has no sites", "list"),
    ] {
        let line = SAMPLE[..SAMPLE.find(from).unwrap()].lines().count() + 1;
        for padding in [0, 40_000] {
            let error = read(&format!("{}#{}", SAMPLE.replace(from, to), " ".repeat(padding))).unwrap_err();
            assert_eq!(error.line_and_column().map(|place| place.0), Some(line), "{error}");
            assert!(error.cause().contains(cause) && error.help().unwrap().contains(help), "{error}");
        }
    }
}

#[test]
fn caps_too_long_to_parse_at_once_are_read_and_too_many_are_refused() {
    let mut scenario = Scenario::default();
    scenario.sites = (0..2000).map(|n| Site::new(n.to_string(), 1.into(), 1.into())).collect();
    scenario.caps = vec![Cap::new(1, (0..2000).collect()); 260];
    assert!(read(&write_toml(&scenario)).unwrap() == scenario);
    for text in
        ["[[cap]]\nmost = ?\n".repeat(MAX_CAPS + 1), format!("cap = [{}]", "{ most = ? },".repeat(MAX_CAPS + 1))]
    {
        assert!(read(&text).unwrap_err().cause().contains("limit of 4,096 caps"));
    }
}

#[test]
fn float_noise_in_a_term_is_rounded() {
    for (exact, noisy) in [
        ("reinvest = 0.55", "reinvest = 0.5500000000000002"),
        ("leverage = 3", "leverage = 3.0000000000000004"),
        ("rival_cost = 2500", "rival_cost = 2500.0000000000005"),
        ("rival_gain = 390", "rival_gain = 390.00000000000006"),
        ("target = 1100", "target = 1100.0000000000002"),
    ] {
        let text = SAMPLE.replace("cash = 2000", "cash = 2e9");
        let mut scenario = read(&text.replace(exact, noisy)).unwrap();
        assert_eq!(round_float_noise(&mut scenario), scenario.notes.pop(), "{noisy}");
        assert_eq!(scenario, read(&text).unwrap());
    }
}
