//! Requests, answers and errors as serde values.

use std::fmt::Debug;

use landgrab_api::{Amount, Answer, ErrorKind, Limits, Request, SolveOptions, Source, ask};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::helpers::*;

/// Through text, and through a `Value`, which would round a long number.
#[track_caller]
fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), *value);
    assert_eq!(serde_json::from_value::<T>(serde_json::to_value(value).unwrap()).unwrap(), *value);
}

#[track_caller]
fn request(json: Value) -> Request {
    let request = serde_json::from_value(json).unwrap();
    assert_round_trip(&request);
    request
}

#[test]
fn every_request_and_answer_reads_back() {
    let mut session = starter();
    let mut certify = SolveOptions::default();
    certify.certify = true;
    let certificate = session.solve_with(&certify, Default::default()).unwrap().certificate.unwrap();
    let (table, formula) = (Source::bytes("sites.csv", TABLE), Source::text("tqbf:x y:(x ^ y) v (x ^ !y)"));
    let machines = json!({"contestants": ["greedy", "h5:2"]});
    let overrides = json!({"target": 0.1, "cash": ["1/3", null], "goal": "reach", "horizon": null});
    let import = json!({"overrides": overrides, "table": {"decimal": "point", "region_bonus": null}});
    let study = json!({"study": "tournament", "markets": 1, "formulas": 1, "sites": 4, "variables": 2, "depth": 1,
        "players": ["greedy"], "max_passes": null});
    for (json, expected) in [
        (json!("show"), "shown"),
        (json!({"solve": {"certify": true}}), "solved"),
        (json!({"solve": {"algorithm": "mtdf"}}), "solved"),
        (json!({"verify": certificate}), "verified"),
        (json!({"openings": {"top": null}}), "openings"),
        (json!("value"), "value"),
        (json!("budget"), "budget"),
        (json!("plan"), "plan"),
        (json!({"stress": {"samples": 2, "opening": "harbour"}}), "stress"),
        (json!("report"), "report"),
        (json!({"simulate": machines}), "played"),
        (json!({"seat": {"contestants": ["human", "greedy"]}}), "played"),
        (json!({"play": ["harbour", "beach"]}), "moved"),
        (json!("play_machine"), "moved"),
        (json!("hint"), "solved"),
        (json!("wait"), "waited"),
        (json!("history"), "played"),
        (json!("save"), "document"),
        (json!("undo"), "undone"),
        (json!("examples"), "examples"),
        (json!({"example": {"name": "madrid", "format": "json"}}), "document"),
        (json!({"import": {"source": table, "options": import}}), "document"),
        (json!({"qbf": {"source": formula, "options": {"line": true}}}), "decided"),
        (json!({"reduce": {"source": formula}}), "document"),
        (json!({"generate": {"family": "formula", "sites": 3}}), "document"),
        (json!({"experiment": study}), "study"),
        (json!({"thesis_game": {"instance": "eje:(a,1,2)::1:1:2", "max_passes": 1, "sides": machines}}), "thesis_game"),
    ] {
        let answer = session.ask(request(json)).unwrap();
        assert!(serde_json::to_value(&answer).unwrap().get(expected).is_some(), "{answer:?} is not {expected}");
        assert_round_trip(&answer);
    }
    assert_round_trip(&Answer::Stopped);
}

#[test]
fn every_error_reads_back() {
    let mut certify = SolveOptions::default();
    certify.certify = true;
    let foreign = market(6, 1).solve_with(&certify, Default::default()).unwrap().certificate.unwrap();
    let huge = format!("p cnf 2000 1\n{} 0\n", (1..=2000).map(|n| format!("{n} ")).collect::<String>());
    for (json, kind) in [
        (json!({"reduce": {"source": {"path": "no/such/file"}}}), ErrorKind::Io),
        (json!({"qbf": {"source": {"text": "tqbf:x:(y)"}}}), ErrorKind::Input),
        (json!({"solve": {"algorithm": "sss", "certify": true}}), ErrorKind::Usage),
        (json!({"generate": {"sites": 0}}), ErrorKind::Usage),
        (json!({"play": ["harbour", "station", "market"]}), ErrorKind::IllegalTurn),
        (json!({"reduce": {"source": {"text": huge}}}), ErrorKind::FormulaTooLarge),
        (json!({"verify": [1, 2, 3]}), ErrorKind::Certificate),
        (json!({"verify": foreign}), ErrorKind::Rejected),
    ] {
        let error = starter().ask(request(json)).unwrap_err();
        assert_eq!((error.kind(), error.rejection().is_some()), (kind, kind == ErrorKind::Rejected), "{error}");
        assert!(!error.to_string().contains("--"), "{error}");
        assert_round_trip(&error);
    }
    let error = starter().read_checkpoint(&market(6, 1).new_checkpoint().to_bytes()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Checkpoint);
    assert_round_trip(&error);
    assert_eq!(ask(Request::Value, &Limits::default()).unwrap_err().kind(), ErrorKind::Usage);
}

#[test]
fn a_misspelt_field_is_refused() {
    let error = serde_json::from_value::<Request>(json!({"stress": {"sample": 2}})).unwrap_err();
    assert!(error.to_string().contains("samples"), "{error}");
}

#[test]
fn amounts_keep_every_digit() {
    let answer = Answer::from(open(Source::text("eje:(a,9,1)::0.12345678901234567:1/2:1")).show());
    assert_round_trip(&answer);
    assert!(answer.to_json().unwrap().contains(r#""us":{"cash":0.12345678901234567,"#));
    let answer = Answer::from(open(Source::text("eje:(a,9,1)::1/3:0:1")).show());
    assert!(answer.to_json().unwrap().contains(r#""us":{"cash":"1/3","#));
}

#[test]
fn folded_passes_unfold_to_what_the_rules_give() {
    let mut session = open(Source::text("eje:(a,1,1/3)(b,2,1/7)(c,20,9)::1:2:9"));
    for turn in ["a", "b"] {
        session.play(&session.read_turn(turn).unwrap()).unwrap();
    }
    let passes = session.wait().unwrap();
    let (line, game) = (session.history().line, session.game());
    assert!(passes > 100 && line.rows.len() <= 5);
    let mut position = game.after(&game.after(&game.start(), &[0].into_iter().collect()), &[1].into_iter().collect());
    let turns = line.unfolded();
    assert_eq!(turns.len() as u64, 2 + passes);
    for turn in &turns[2..] {
        let firm = position.mover();
        position = game.after_passes(&position, 1);
        let expected = (firm, position.turns(firm), game.amount(position.cash(firm)), Amount::ZERO, 1);
        assert_eq!((turn.firm, turn.round, turn.cash, turn.paid, turn.repeat), expected);
    }
}
