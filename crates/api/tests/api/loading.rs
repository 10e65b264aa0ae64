//! Sources, notes, and errors as data.

use landgrab_api::{Format, LoadOptions, NoteKind, Session, Source, example, examples, import};

use crate::helpers::*;

fn money() -> LoadOptions {
    LoadOptions::default().target(100).cash("0.5k").rival_cash(300)
}

#[test]
fn a_table_loads_alike_from_a_path_and_from_bytes() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("sites.csv"), TABLE).unwrap();
    let [from_path, from_bytes] = [Source::path(folder.path().join("sites.csv")), Source::bytes("sites.csv", TABLE)]
        .map(|source| Session::load(&source, &money()).unwrap());
    let shown = from_bytes.show();
    assert_eq!(from_path.show(), shown);
    assert_eq!((shown.heading.name.as_deref(), shown.standing.cash[0]), (Some("sites"), 500.into()));
    assert_eq!(from_bytes.notes()[0].text, "Read 2 sites and 0 bonuses from sites.csv:");
}

#[test]
fn a_table_with_no_money_names_the_options_that_it_lacks() {
    let (table, options) = (Source::bytes("sites.csv", TABLE), LoadOptions::default().cash(5));
    let error = Session::load(&table, &options).err().unwrap();
    assert_eq!(error.options(), ["target", "rival_cash"]);
    assert_eq!(error.notes()[0].kind, NoteKind::Info);
    let spelt = error.spelt(|name, value| format!("<{name}:{}>", value.unwrap()));
    assert!(spelt.contains("add <target:AMOUNT> <rival_cash:AMOUNT>, in"), "{spelt}");
    assert_eq!(import(&table, &options, Format::Toml).unwrap().lacks, error.options());
}

#[test]
fn an_error_has_its_place_and_leaves_the_excerpt_as_it_is() {
    let text = "target = 1\n[us]\ncsah = '`cash`'\n";
    let error = Session::load(&Source::bytes("market.toml", text), &money()).err().unwrap();
    let place = error.place();
    assert_eq!((place.source.as_deref(), place.line, place.column), (Some("market.toml"), Some(3), Some(1)));
    assert_eq!(error.help(), Some("did you mean \"cash\"?"));
    assert!(error.spelt(|_, _| "option".into()).contains("csah = '`cash`'\n  | ^^^^"), "{error}");
}

#[test]
fn turns_already_played_are_checked() {
    let mut options = LoadOptions::default();
    options.after = Some("harbour; market".into());
    let session = Session::load(&Source::example("starter"), &options).unwrap();
    assert_eq!(session.show().standing.turns, [1, 1]);
    options.after = Some("harbour; harbour".into());
    assert_eq!(Session::load(&Source::example("starter"), &options).err().unwrap().options(), ["after"]);
}

#[test]
fn a_scale_on_top_of_the_unit_gets_a_warning() {
    let session = Session::load(&Source::example("starter"), &LoadOptions::default().cash("1.2M")).unwrap();
    let [note] = session.notes() else { panic!("{:?}", session.notes()) };
    assert_eq!((note.kind, &note.options[..]), (NoteKind::Warning, &["cash".to_owned()][..]));
}

#[test]
fn each_example_is_the_same_in_both_formats() {
    for name in examples().into_iter().map(|example| example.name) {
        let json = example(&name, Format::Json).unwrap().text;
        assert_eq!(open(Source::text(json)).show(), open(Source::example(name)).show());
    }
}
