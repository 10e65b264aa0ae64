use landgrab_api::{
    Document, Family, Firm, Format, GenerateOptions, LoadOptions, NoteKind, Session, Source, advance, generate,
};
use landgrab_formats::write_bundle;
use landgrab_game::{Game, Position};

fn advanced(source: &Source, options: &LoadOptions, turns: &str) -> landgrab_api::Result<Document> {
    let mut options = options.clone();
    options.after = Some(turns.into());
    advance(source, &options, Format::Toml)
}

fn game(source: &Source, options: &LoadOptions) -> Game {
    Session::load(source, options).unwrap().game().clone()
}

fn warnings(document: &Document) -> String {
    document.notes.iter().filter(|note| note.kind == NoteKind::Warning).map(|note| note.text.clone() + "\n").collect()
}

/// Walks both games side by side, through some of the bundles at each turn.
fn assert_same(old: (&Game, &Position), new: (&Game, &Position), depth: u32) {
    let facts = |(game, position): (&Game, &Position)| {
        let money = Firm::BOTH.map(|firm| (game.amount(position.cash(firm)), game.amount(position.gain(firm))));
        (money, position.mover(), game.outcome(position), game.bundles(position).collect::<Vec<_>>())
    };
    let seen = facts(old);
    assert_eq!(seen, facts(new));
    for bundle in seen.3.iter().step_by(seen.3.len() / 2 + 1).filter(|_| depth > 0) {
        assert_same((old.0, &old.0.after(old.1, bundle)), (new.0, &new.0.after(new.1, bundle)), depth - 1);
    }
}

#[test]
fn the_new_game_is_the_old_one_after_those_turns() {
    let mut compared = [0; 2];
    for seed in 0..90 {
        let mut what = GenerateOptions::default();
        (what.family, what.sites) = ([Family::Deals, Family::Pipeline, Family::Market][seed % 3], 12);
        what.seed = seed as u64;
        let source = Source::text(generate(&what).unwrap().text);
        let options = LoadOptions::default().set(["first=us", "first=rival"][seed % 2]);
        let old = game(&source, &options);
        let (mut position, mut turns) = (old.start(), String::new());
        for turn in 0..5 {
            let bundles = old.bundles(&position).collect::<Vec<_>>();
            let Some(bundle) = bundles.get((seed * 7 + turn) % bundles.len().max(1)) else { break };
            turns += &(write_bundle(&old, bundle) + ";");
            position = old.after(&position, bundle);
            let next = advanced(&source, &options, &turns).unwrap();
            if warnings(&next).contains("from_turn") {
                assert_eq!(turn % 2, 0, "whole rounds always carry over");
                continue;
            }
            let new = game(&Source::text(next.text), &LoadOptions::default());
            assert_same((&old, &position), (&new, &new.start()), 6);
            compared[turn % 2] += 1;
        }
    }
    assert!(compared.iter().all(|&count| count > 100), "{compared:?}");
}

const TERMS: &str = r#"{
    "start_year": 2027, "horizon": 2, "us": {"cash": 10}, "rival": {"cash": 5, "funding": 2, "max_deals": 1},
    "site": [
        {"id": "a", "cost": 4, "gain": 1}, {"id": "b", "cost": 4, "gain": 1}, {"id": "dear", "cost": 40, "gain": 1},
        {"id": "late", "cost": 1, "gain": 1, "from_turn": 3}, {"id": "held", "cost": 1, "gain": 1, "owner": "other"},
        {"id": "mine", "cost": 1, "gain": 1, "only": "us"}
    ]
}"#;

#[test]
fn a_rival_that_breaks_its_terms_is_recorded_with_a_warning() {
    let (source, options) = (Source::text(TERMS), LoadOptions::default());
    let overspent = advanced(&source, &options, "pass; a, b").unwrap();
    let said = warnings(&overspent);
    assert!(
        said.contains("in 2027 the rival paid 8 in cash, and we thought that it had 5") && said.contains("2 deals")
    );
    let next = game(&Source::text(overspent.text), &options);
    let next = next.scenario();
    assert_eq!((next.rival.cash, next.start_year, next.horizon), (4.into(), Some(2028), Some(1)));
    assert_eq!((next.sites[1].owner, next.sites[3].from_turn, next.notes.len()), (Some(Firm::Rival), Some(2), 2));

    let barred = advanced(&source, &options, "pass; late, held, mine").unwrap();
    assert!(["until turn 3", "third party", "only we may"].iter().all(|rule| warnings(&barred).contains(rule)));
    assert_eq!(game(&Source::text(barred.text), &options).start().owned(Firm::Rival).len(), 3);
}

#[test]
fn what_cannot_have_happened_is_refused() {
    let refusal = |turns| advanced(&Source::text(TERMS), &LoadOptions::default(), turns).unwrap_err().to_string();
    assert!(refusal("a; b, a").contains("already belongs to us"));
    assert!(refusal("dear; pass").contains("what we really paid"));
    assert!(refusal(" ").contains("no turns"));
}

#[test]
fn what_a_scenario_cannot_say_is_a_warning() {
    let options = LoadOptions::default().set("max_passes=3");
    let said = |turns| warnings(&advanced(&Source::text(TERMS), &options, turns).unwrap());
    assert_eq!(said("a; b"), "");
    assert!(said("a; pass").contains("the rival has just passed 1 turn in a row"));
    assert!(said("a").contains("1 site with a from_turn one turn too early"));
    assert!(said("a; pass; mine; b").contains("already over (horizon)"));
}
