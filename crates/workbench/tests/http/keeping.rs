use std::fs;

use landgrab_api::{LoadOptions, Source};
use landgrab_workbench::Given;
use serde_json::{Value, json};

use crate::client::*;

fn sample() -> Value {
    serde_json::from_str(include_str!("../data/work-1.landgrab.json")).unwrap()
}

#[test]
fn work_of_format_1_opens_whole() {
    let server = Server::new(None);
    fs::write(server.folder.path().join(format!("work/{ID}.landgrab.json")), sample().to_string()).unwrap();
    let work = server.get(&format!("works/{ID}")).json();
    assert_eq!((&work, &server.get("start").json()["works"][0]["cases"]), (&sample(), &json!(2)));
    let ask = |source: Value, resume: bool, request: &str| {
        let steps = json!([{ "request": request, "seconds": 600 }]);
        server.post("ask", json!({ "source": source, "resume": resume, "steps": steps })).lines().remove(0)
    };
    assert_eq!(ask(json!({ "draft": work["cases"][0]["draft"] }), false, "value")["answer"]["value"]["lower"], "100");
    assert_eq!(ask(json!({ "text": work["game"]["saved"] }), true, "history")["answer"]["played"]["line"]["turns"], 2);
}

#[test]
fn work_is_replaced_or_deleted_only_by_whoever_has_seen_it() {
    let (server, route, mut later) = (Server::new(None), format!("works/{ID}"), sample());
    later["period"] = "week".into();
    let first = server.change("PUT", &route, None, &sample()).json();
    let first = first["revision"].as_str();
    assert_eq!(Some(server.get(&route).header("etag")), first);
    server.change("PUT", &route, None, &later).assert_refused(412, "changed elsewhere");
    let second = server.change("PUT", &route, first, &later).json();
    assert_eq!(server.change("PUT", &route, first, &later).json(), second, "a repeated write is no conflict");
    server.change("PUT", &route, first, &sample()).assert_refused(412, "changed elsewhere");
    server.change("DELETE", &route, first, &Value::Null).assert_refused(412, "changed elsewhere");
    assert_eq!(server.get(&route).json(), later);
    assert_eq!(server.change("DELETE", &route, second["revision"].as_str(), &Value::Null).status, 204);
    server.get(&route).assert_refused(404, "no such work");
}

#[test]
fn work_that_is_newer_or_damaged_is_refused_and_left_alone() {
    let (server, route) = (Server::new(None), format!("works/{ID}"));
    server.change("PUT", &route, None, &json!({ "landgrab_work": 1, "cases": [] })).assert_refused(422, "0 cases");
    let file = server.folder.path().join(format!("work/{ID}.landgrab.json"));
    for (text, why) in [(r#"{"landgrab_work": 2, "new": 1}"#, "format 2"), ("{", "cannot be read")] {
        fs::write(&file, text).unwrap();
        server.get(&route).assert_refused(422, why);
        server.change("PUT", &route, None, &sample()).assert_refused(412, "changed elsewhere");
        assert_eq!(
            (fs::read_to_string(&file).unwrap(), &server.get("start").json()["works"][0]["id"]),
            (text.into(), &json!(ID))
        );
    }
}

#[test]
fn a_given_table_is_never_written() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("gyms.csv"), "name,price,gain\na,10,2\n");
    fs::write(&path, text).unwrap();
    let server = Server::new(Some(Given::new(Source::path(&path), LoadOptions::default())));
    let (read, draft) = (server.get("given"), &sample()["cases"][0]["draft"]);
    server.change("PUT", "given", Some(read.header("etag")), draft).assert_refused(403, "TOML or JSON");
    assert_eq!([read.body, fs::read(&path).unwrap()], [text.as_bytes(); 2]);
}

#[test]
fn a_given_scenario_has_one_work_for_each_set_of_options() {
    let id = |options: LoadOptions| {
        Server::new(Some(Given::new(Source::example("starter"), options))).get("start").json()["given"]["id"].clone()
    };
    // Saved work is found by this id, so it must be the same in every release.
    assert_eq!(id(LoadOptions::default()), "fea346f8d9d1628735fa83812713da1b");
    assert_ne!(id(LoadOptions::default()), id(LoadOptions::default().cash(5)));
}

#[test]
#[cfg(unix)]
fn the_folder_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let server = Server::new(None);
    assert_eq!(server.folder.path().join("work").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}
