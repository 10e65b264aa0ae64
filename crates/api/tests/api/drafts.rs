use landgrab_api::{Amendments, Draft, Family, Format, GenerateOptions, LoadOptions, Session, Source};
use landgrab_api::{examples, export, generate, open, review};
use serde_json::json;

fn draft_of(source: &Source, options: &LoadOptions) -> Draft {
    open(source, options, &Amendments::default()).unwrap().draft.unwrap()
}

fn file(source: &Source) -> String {
    export(source, Format::Toml).unwrap().text
}

#[test]
fn a_draft_reads_back_as_its_scenario() {
    let odd = json!({
        "name": "none", "unit": "\"k\"", "us": {"name": "rival", "cash": "1/3", "reinvest": "1/3"},
        "rival": {"name": "us", "cash": 1.125}, "first": "rival",
        "site": [
            {"id": " none ", "cost": 1.2, "gain": 0, "region": "North", "owner": "rival"},
            {"id": "a.cost=1", "cost": 1000, "gain": 1e-9, "region": "north", "only": "us"},
        ],
        "bonus": [{"gain": 1, "sites": [" none "]}, {"name": "none", "gain": 2, "sites": ["a.cost=1", " none "]}],
    });
    let generated = (0..20).map(|seed| {
        let mut options = GenerateOptions::default();
        (options.family, options.seed) = (Family::Deals, seed);
        Source::text(generate(&options).unwrap().text)
    });
    let built_in = examples().into_iter().map(|example| Source::example(example.name));
    for source in built_in.chain(generated).chain([Source::text(odd.to_string())]) {
        let draft = draft_of(&source, &LoadOptions::default());
        let sent = serde_json::from_str::<Draft>(&serde_json::to_string(&draft).unwrap()).unwrap();
        assert_eq!(review(&sent), []);
        assert_eq!(file(&Source::Draft(sent.into())), file(&source));
    }
}

#[test]
fn every_wrong_value_is_found_at_its_place() {
    let draft = serde_json::from_value::<Draft>(json!({
        "top": {"horizon": "soon", "unit": "k€", "cots": "1"},
        "us": {"cash": "2M", "reinvest": "55"},
        "rival": {"cash": " "},
        "sites": [
            {"id": "a", "cost": "1,200", "gain": "1", "region": "North", "lat": "95", "lon": "0"},
            {"id": "a", "cost": "-1", "from_turn": "2027", "lon": "3"},
        ],
        "bonuses": [{"gain": "10%", "region": "Nort"}, {"gain": "x%", "need": "3", "sites": [0, 1]}, {"gain": "1", "sites": [2]}],
        "caps": [{"sites": []}],
    }))
    .unwrap();
    let problems = review(&draft);
    let places = problems.iter().map(|it| {
        let row = it.row.map_or(String::new(), |row| row.to_string());
        format!("{:?}{row}.{}{}", it.part.unwrap(), it.key.as_deref().unwrap(), if it.is_warning { "?" } else { "" })
    });
    assert_eq!(
        places.collect::<Vec<_>>().join(" "),
        "Top.cots Top.horizon Us.cash? Us.reinvest Rival.cash Sites0.lat Sites0.cost Sites1.id Sites1.gain Sites1.lat \
         Sites1.cost Sites1.from_turn Bonuses0.region Bonuses1.gain Bonuses1.need Bonuses2.sites Caps0.sites Caps0.most"
    );
    assert!(problems.iter().all(|problem| problem.is_warning || problem.help.is_some()));
    let error = Session::load(&Source::Draft(draft.into()), &LoadOptions::default()).err().unwrap();
    assert!(error.to_string().starts_with("the draft, top, cots: there is no such key"), "{error}");
}

#[test]
fn a_fault_of_the_whole_has_no_place() {
    let mut draft = draft_of(&Source::example("starter"), &LoadOptions::default());
    draft.sites[0].extend([("cost".into(), "1e15".into()), ("gain".into(), "1e-15".into())]);
    let [problem] = &review(&draft)[..] else { panic!() };
    assert!(problem.part.is_none() && problem.cause.contains("overflow"));
}

#[test]
fn cash_that_nothing_gives_is_left_blank() {
    let cash = |draft: Draft| [draft.us, draft.rival].map(|firm| firm.get("cash").cloned());
    let (table, none) = (Source::bytes("a.csv", "name,price,gain\na,10,2\n"), LoadOptions::default());
    assert_eq!(cash(draft_of(&table, &none)), [None, None]);
    assert_eq!(cash(draft_of(&table, &none.clone().set("rival.cash=0"))), [None, Some("0".into())]);
    let half = Source::text("[us]\ncash = 7\n[[site]]\nid = 'a'\ncost = 1\ngain = 1");
    assert_eq!(cash(draft_of(&half, &none)), [Some("7".into()), None]);
}

#[test]
fn turns_already_played_are_in_the_draft() {
    let mut options = LoadOptions::default();
    options.after = Some("beach; market".into());
    let draft = draft_of(&Source::example("starter"), &options);
    assert_eq!((&draft.us["cash"][..], &draft.sites[1]["owner"][..]), ("70", "rival"));
}
