use landgrab_api::{Answer, LoadOptions, Request, Session, Source};
use serde_json::json;

use crate::client::*;

#[test]
fn the_steps_are_the_librarys_requests_to_one_session() {
    let requests = json!([{ "play": ["beach"] }, "show", "undo", "show"]);
    let steps = Vec::from_iter(requests.as_array().unwrap().iter().map(|request| json!({ "request": request })));
    let ask = json!({ "source": { "example": "starter" }, "options": { "set": ["us.cash=45"] }, "steps": steps });
    let lines = Server::new(None).post("ask", ask).lines();
    let mut session = Session::load(&Source::example("starter"), &LoadOptions::default().cash(45)).unwrap();
    let own = serde_json::from_value::<Vec<Request>>(requests).unwrap().into_iter().map(|it| session.ask(it).unwrap());
    let served = lines.into_iter().map(|line| serde_json::from_value::<Answer>(line["answer"].clone()).unwrap());
    assert_eq!(served.collect::<Vec<_>>(), own.collect::<Vec<_>>());
}

#[test]
fn an_error_ends_the_steps_and_a_malformed_request_is_refused() {
    let server = Server::new(None);
    let steps =
        json!([{ "request": "show", "show": "text" }, { "request": { "play": ["bech"] } }, { "request": "show" }]);
    let lines = server.post("ask", json!({ "source": { "example": "starter" }, "steps": steps })).lines();
    assert!(lines[0]["text"].as_str().unwrap().starts_with("Five cafés"));
    assert_eq!((lines.len(), &lines[1]["error"]["help"]), (2, &json!("did you mean \"beach\"?")));
    server.post("ask", json!({ "steps": [{ "request": "valeu" }] })).assert_refused(400, "unknown variant `valeu`");
    server.post("open", json!({})).assert_refused(400, "cannot be read");
    server.post("render", json!({ "answer": "stopped" })).assert_refused(400, "no file");
    server.get("ask").assert_refused(404, "no such route");
}

#[test]
fn a_certificate_follows_its_answer_and_is_checked() {
    let (server, source) = (Server::new(None), json!({ "example": "starter" }));
    let reply = server.post("certify", json!({ "source": source, "question": "value", "seconds": 600 }));
    let (line, certificate) = reply.body.split_at(reply.body.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    assert_eq!(serde_json::from_slice::<serde_json::Value>(line).unwrap()["answer"]["value"]["lower"], "100");
    let checked = server.upload("verify", json!({ "source": source }), certificate).json();
    assert_eq!(checked["answer"]["verified_range"]["lower"], "100");
    let poorer = server.upload("verify", json!({ "source": source, "options": { "set": ["us.cash=0"] } }), certificate);
    assert_eq!((poorer.status, &poorer.json()["error"]["kind"]), (422, &json!("rejected")));
    let hard = json!({ "source": { "example": "clinics" }, "question": "winner", "seconds": 0 });
    server.post("certify", hard).assert_refused(422, "not proved");
}
