//! Scenarios and turns as people write them.

use landgrab_formats::*;
use landgrab_game::*;

const TOML: &str = include_str!("data/scenario-format-1.toml");
const JSON: &str = include_str!("data/scenario-format-1.json");

fn read(text: &str) -> Result<Scenario, ReadError> {
    read_scenario(text, &Overrides::default())
}

fn amount(text: &str) -> Amount {
    text.parse().unwrap()
}

#[test]
fn format_1_reads_the_same_from_toml_and_json() {
    let mut expected = Scenario::new(250.into());
    (expected.name, expected.unit) = (Some("Gimnasios \"Sur\"".into()), Some("k€".into()));
    (expected.goal, expected.first, expected.horizon, expected.max_passes) =
        (Goal::Reach, Firm::Rival, Some(12), Some(9));
    (expected.us.name, expected.us.cash, expected.us.funding) = (Some("Norte".into()), 500.into(), amount("1/3"));
    expected.rival.cash = amount("987654321099/100");
    expected.sites.push(Site::new("Alcalá 1", 220.into(), amount("179299104/10000000")));
    expected.sites.push(Site::new("a2", 180.into(), amount("146699267/10000000")));
    (expected.sites[0].region, expected.sites[0].owner) = (Some("Alcalá".into()), Some(Firm::Rival));
    expected.bonuses.push(Bonus::new(52.into(), vec![0, 1]));
    expected.bonuses[0].name = Some("Both".into());
    assert_eq!(read(TOML).unwrap(), expected);
    assert_eq!(read(JSON).unwrap(), expected);
}

#[test]
fn what_is_written_reads_back_with_digits_that_no_float_holds() {
    let mut odd = read(TOML).unwrap();
    odd.target = amount("1234567890123456.789012345");
    odd.us.cash = amount("1e30");
    odd.horizon = Some(u64::MAX);
    odd.sites[0].id = "tab\t \\ \"x\" \u{1b}[2J\n".repeat(9);
    for scenario in [odd, Scenario::default()] {
        assert_eq!(read(&write_toml(&scenario)).unwrap(), scenario);
        assert_eq!(read(&write_json(&scenario)).unwrap(), scenario);
    }
}

#[test]
fn files_read_alike_however_they_were_saved() {
    for text in [TOML, JSON] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let saved = [
            windows.clone().into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
        ];
        for bytes in saved {
            assert_eq!(read(&decode(&bytes).unwrap()).unwrap(), read(text).unwrap());
        }
    }
}

#[test]
fn an_accent_matches_as_one_character_or_two() {
    let decomposed = TOML.replace("[\"Alcalá 1\"", "[\"Alcala\u{301} 1\"");
    assert_eq!(read(&decomposed).unwrap(), read(TOML).unwrap());
}

#[test]
fn empty_binary_and_oversized_input_is_refused() {
    let cause = |bytes: &[u8]| decode(bytes).unwrap_err().cause().to_string();
    assert!(cause(b"\xEF\xBB\xBF \r\n").contains("empty"));
    assert!(cause(b"\x7FELF\x02\x01\0\0").contains("binary"));
    assert!(cause(&vec![b' '; MAX_INPUT_BYTES + 1]).contains("64 MiB"));
}

#[test]
fn an_error_shows_the_place_the_cause_and_the_cure() {
    let shown = read(&TOML.replace("cost = 220", "cots = 220")).unwrap_err().to_string();
    let expected = "line 21, column 1: unknown key \"cots\" in a site\n   |\n21 | cots = 220\n   | ^^^^\n\
                    help: did you mean \"cost\"?";
    assert_eq!(shown, expected);
}

#[test]
fn an_excerpt_is_short_and_holds_nothing_that_a_terminal_obeys() {
    let text = format!("{0}\u{1b}\u{202e}漢\tx{0}", "a".repeat(100_000));
    let excerpt = ReadError::at(&text, 100_008..100_009, "odd").excerpt().unwrap();
    assert!(excerpt.len() < 250 && !excerpt.contains(['\u{1b}', '\u{202e}', '\t']), "{excerpt}");
    for (text, at) in [("", 0), ("a = ", 4), ("a\n\n", 3), ("é", 1)] {
        assert!(ReadError::at(text, at..at, "odd").excerpt().unwrap().ends_with('^'), "{text:?}");
    }
}

#[track_caller]
fn assert_refused(error: ReadError, line: usize, cause: &str, help: &str) {
    assert_eq!(error.line_and_column().map(|place| place.0), Some(line), "{error}");
    assert!(error.cause().contains(cause) && error.help().unwrap().contains(help), "{error}");
}

#[test]
fn each_slip_in_toml_is_found_on_its_line() {
    for (from, to, line, cause, help) in [
        ("format = 1\n", "format = 3\nfuture = 1\n", 2, "format 3", "upgrade"),
        ("= 220", "= -220", 21, "negative", "0 or more"),
        ("= 220", "= \"1,200\"", 21, "not an amount", "thousands"),
        ("= 220", "= 1,200", 21, "invalid TOML", "thousands"),
        ("cost = 220", "cost\u{a0}= 220", 21, "invalid TOML", "no-break space"),
        ("cost = 220", "```", 21, "invalid TOML", "remove this line"),
        ("cost = 220", "cost = 220\ncost = 1", 22, "invalid TOML", "keep one"),
        ("[[bonus]]", "[us]\n[[bonus]]", 31, "invalid TOML", "keep one"),
        ("[[bonus]]", "x = { a = 1, a = 2 }", 31, "invalid TOML", "keep one"),
        ("[[bonus]]", "[[bonus", 31, "invalid TOML", "close"),
        ("\"a2\"]", "\"a2\" \"a3\"]", 34, "invalid TOML", "commas"),
        ("= 220", "= inf", 21, "not an amount", "digits"),
        ("= 220", "= true", 21, "must be an amount", "250"),
        ("cost = 220\n", "", 19, "no cost", "a cost"),
        ("= 12", "= 1.5", 8, "whole number", "correct"),
        ("\"reach\"", "\"raech\"", 6, "goal", "\"reach\""),
        ("id = \"a2\"", "id = \"Alcalá 1\"", 27, "duplicate id", "rename"),
        ("id = \"a2\"", "id = \" \"", 27, "empty", "name"),
        ("\"a2\"]", "\"a3\"]", 34, "\"a3\"", "\"a2\""),
        ("\"a2\"]", "\"a2\", \"a2\"]", 34, "twice", "remove"),
        ("\"a2\"]", "\"a2\"", 34, "unclosed", "close"),
        ("[\"Alcalá 1\", \"a2\"]", "[]", 34, "no sites", "list"),
        ("[[bonus]]", "[bonus]", 31, "must be a list", "[[bonus]]"),
        ("[[bonus]]", "[[bonuses]]", 31, "unknown key", "\"bonus\""),
        ("gain = 52", "gain = 52\nhorizon = 3", 34, "unknown key", "top of the file"),
    ] {
        assert_refused(read(&TOML.replace(from, to)).unwrap_err(), line, cause, help);
    }
}

#[test]
fn each_slip_in_json_is_found_on_its_line() {
    for (from, to, line, cause, help) in [
        ("\"cost\": 220", "\"cost\": 220, \"cost\": 1", 7, "duplicate key", "keep one"),
        ("\"funding\"", "\"fundng\"", 4, "unknown key", "\"funding\""),
        ("220", "-1", 7, "negative", "0 or more"),
        ("\"a2\"]", "\"a2\",]", 10, "invalid JSON", "after the last"),
        ("]\n}", "]\n", 10, "invalid JSON", "close"),
    ] {
        assert_refused(read(&JSON.replace(from, to)).unwrap_err(), line, cause, help);
    }
}

#[test]
fn overrides_replace_and_complete() {
    let text = "max_passes = 3\nus.cash = 1\nsite = [{id = 7, cost = 1, gain = 1}]";
    assert!(read(text).unwrap_err().help().unwrap().contains("`rival_cash`"));
    let mut overrides = Overrides::default();
    overrides.cash = [Some(2.into()), Some(3.into())];
    assert!(read_scenario(text, &overrides).unwrap_err().help().unwrap().contains("`target`"));
    (overrides.target, overrides.max_passes) = (Some(4.into()), Some(None));
    assert_eq!(read_scenario(text, &overrides).unwrap(), read("eje:(7,1,1)::2:3:4").unwrap());
}

#[test]
fn an_instance_reads_with_any_spacing_and_a_shortened_word() {
    let scenario = read("ej: (a b, 1, 2)\r\n(c,1.5,0.5) : (0.5, a b, c) : 1 : 1.5 : 3\n").unwrap();
    assert_eq!(scenario.sites, [Site::new("a b", 1.into(), 2.into()), Site::new("c", amount("3/2"), amount("1/2"))]);
    assert_eq!(scenario.bonuses, [Bonus::new(amount("1/2"), vec![0, 1])]);
    assert_eq!([scenario.us.cash, scenario.rival.cash, scenario.target], ["1", "3/2", "3"].map(amount));
    assert!(!is_eje(r"e:\markets\gyms.toml"));
}

#[test]
fn each_slip_in_an_instance_is_found() {
    for (text, column, cause) in [
        ("eje:(a,1,1(b,1,1)::1:1:1", 5, "unclosed"),
        ("eje:(a,1,1)x::1:1:1", 12, "expected"),
        ("eje:(a,1,5,2)::1:1:1", 6, "exactly"),
        ("eje:(a,1,1)(a,1,1)::1:1:1", 13, "duplicate"),
        ("eje:(a,1,1):(1,b):1:1:1", 16, "unknown id"),
        ("eje:(a,1,1)::1:-1:1", 16, "negative"),
        ("eje:(a,1,1)::1:1", 17, "ends before its target"),
        ("eje:(a,1,1)::1:1:1:9", 20, "goes on"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.line_and_column() == Some((1, column)) && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn too_many_sites_are_refused_before_anything_else_is_read() {
    let json = format!("{{\"site\": [{}0]}}", "0,".repeat(MAX_SITES));
    let inline = format!("site = [\n{}]", "{ id = ? },\n".repeat(MAX_SITES + 1));
    for text in
        ["[[site]]\nid = ?\n".repeat(MAX_SITES + 1), inline, json, format!("eje:{}::::", "()".repeat(MAX_SITES + 1))]
    {
        assert!(read(&text).unwrap_err().cause().contains("limit of 4,096 sites"));
    }
}

#[test]
fn no_damage_to_a_file_makes_the_reader_panic() {
    for text in [TOML, JSON, "eje:(á,1,2)(b,1/3,2):(1,á,b):1:1:3"] {
        for (at, c) in text.char_indices() {
            let (head, tail) = (&text[..at], &text[at + c.len_utf8()..]);
            let changed = ["", "é", "\"", "[", ":", "\n"].map(|other| format!("{head}{other}{tail}"));
            for error in changed.iter().map(String::as_str).chain([head]).filter_map(|text| read(text).err()) {
                assert!(error.to_string().contains("help: "), "{error}");
            }
        }
    }
}

#[test]
fn any_id_can_be_typed_in_a_turn() {
    let mut scenario = Scenario::new(99.into());
    for id in ["Gym, Madrid", "pass", "a;b", "\"The\" Club", "5\" bar", " padded", "plain name"] {
        scenario.sites.push(Site::new(id, 0.into(), 1.into()));
    }
    let game = Game::new(scenario).unwrap();
    for bundle in game.bundles(&game.start()) {
        let written = write_bundle(&game, &bundle);
        assert_eq!(read_bundle(&game, &written).unwrap(), bundle);
        assert_eq!(read_turns(&game, &game.start(), &written).unwrap().first(), Some(bundle));
    }
}

#[test]
fn turns_are_checked_as_they_are_read() {
    let game = Game::new(read("eje:(north,1,1)(south,1,1)(east,9,1)::1:1:2").unwrap()).unwrap();
    let turns = |text| read_turns(&game, &game.start(), text);
    assert_eq!(turns("north;\r\n PASS\nsouth;").unwrap().turns(), 3);
    for (text, cause, help) in [
        ("nort", "no site", "\"north\""),
        ("north; north", "turn 2", "free"),
        ("east", "costs 9", "buy less"),
        ("north, north", "twice", "remove"),
        ("north, pass", "of its own", "semicolons"),
        ("north;; south", "missing", "pass"),
        ("north; pass; south; pass", "over", "leave out"),
    ] {
        assert_refused(turns(text).unwrap_err(), 1, cause, help);
    }
}

#[test]
fn a_large_file_is_read_up_to_the_limit_and_a_stray_line_in_it_is_found() {
    let mut scenario = Scenario::default();
    scenario.sites = (0..MAX_SITES).map(|n| Site::new(format!("[[site]] {{ {n}"), 1.into(), 1.into())).collect();
    scenario.bonuses.push(Bonus::new(1.into(), (0..MAX_SITES).collect()));
    let text = write_toml(&scenario);
    assert_eq!(read(&text).unwrap(), scenario);
    assert_refused(read(&text.replace("[us]", "our firm\n[us]")).unwrap_err(), 4, "invalid TOML", "key = value");
}

#[test]
fn notes_need_format_2() {
    let sample = include_str!("data/scenario-format-2.toml");
    let mut scenario = read(sample).unwrap();
    assert_eq!(scenario.notes, ["row 16 was left out: its price is \"Not disclosed\"", "a second note"]);
    assert_eq!((write_toml(&scenario).as_str(), read(&write_json(&scenario)).unwrap()), (sample, scenario.clone()));
    scenario.notes.clear();
    assert!(write_toml(&scenario).starts_with("format = 1\n"));
}

/// A large text is parsed in parts, which must change neither what is read nor what is said of a slip.
#[test]
fn a_large_text_reads_as_the_same_text_does_when_small() {
    let sites = "site = [{ id = 'a', cost = 1, gain = 1 }, { id = \"b]}\", cost = 2, gain = 1 }]\n";
    let top = format!("target = 3 # [[bonus]]\nus.cash = 1\n{sites}");
    let headed = format!(
        "{top}\n[[bonus]] # one\ngain = 1\nsites = [\n 'a', # first\n\n \"b]}}\",\n]\n\n[rival]\ncash = 2\n\
         [[ \"bonus\" ]]\r\nname = '''\n[[bonus]]'''\r\ngain = 2\r\nsites = ['a']"
    );
    let inline = format!(
        "{top}bonus = [\n{{ gain = 1, sites = ['a', 'b]}}'] }}, # one\n{{gain=2,sites=['a']}}]\nrival.cash = 2"
    );
    let padding = format!("\n#{}", " ".repeat(40_000));
    let summary = |text: &str| read(text).map_err(|error| error.line_and_column().is_some());
    for text in [headed, inline] {
        assert_eq!(read(&(text.clone() + &padding)).unwrap().bonuses.len(), 2);
        for (slip, line) in [("gain = 1\n", "gian = 1\n"), ("gain=2", "gain=-2"), ("['a']", "['c']"), ("gain = 2", "")]
        {
            let wrong = text.replace(slip, line);
            assert_eq!(read(&(wrong.clone() + &padding)), read(&wrong), "{line}");
        }
        for at in 0..text.len() {
            for other in ["", "\n", "[", "}", "#", "'"] {
                let changed = format!("{}{other}{}\n", &text[..at], &text[at + 1..]);
                let (large, small) = (summary(&(changed.clone() + &padding)), summary(&changed));
                // A carriage return alone is an error, but in a comment of a large text nobody looks.
                assert!(
                    large.as_ref().ok() == small.as_ref().ok() || changed.contains('\r') && small.is_err(),
                    "{changed}"
                );
            }
        }
    }
}

#[test]
fn more_values_than_any_scenario_has_are_refused_unparsed() {
    let zeros = "0,".repeat(2_000_000);
    for text in
        [format!("notes = [{zeros}0]"), format!("[[bonus]]\nsites = [{zeros}0]"), format!("{{\"notes\": [{zeros}0]}}")]
    {
        let error = read(&text).unwrap_err();
        assert!(["more values", "too many"].iter().any(|words| error.cause().contains(words)), "{}", error.cause());
    }
}

#[test]
fn float_noise_is_rounded_only_where_it_alone_overflows() {
    let market = |cost: &dyn Fn(f64) -> f64, gain: &dyn Fn(f64) -> f64| {
        let site = |n: u8| format!("(s{n},{},{})", cost(n.into()), gain(n.into()));
        read(&format!("eje:{}::2e7:2e7:9e6", (0..60).map(site).collect::<String>())).unwrap()
    };
    let mut noisy = market(&|n| 1.1 * (3e6 + 1e3 * n), &|n| (70.0 + n) / 7.0);
    noisy.sites[2].gain = amount(&(0.1 + 0.2 - 0.3).to_string());
    let note = round_float_noise(&mut noisy).unwrap();
    assert_eq!((noisy.sites[1].cost, noisy.sites[2].gain), (3_301_100.into(), 0.into()));
    assert!((noisy.sites[1].gain.to_f64() - 71.0 / 7.0).abs() < 1e-5 && noisy.notes == [note]);
    assert!(Game::new(noisy).is_ok());

    let fits = read("eje:(a,0.30000000000000004,1)::1:1:1").unwrap();
    let typed = market(&|n| 1e15 + n, &|_| 0.000_001);
    for scenario in [fits, typed] {
        let mut kept = scenario.clone();
        assert_eq!((round_float_noise(&mut kept), kept), (None, scenario));
    }
}
