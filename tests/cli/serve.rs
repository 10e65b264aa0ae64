use std::net::TcpListener;

use crate::helpers::*;

#[test]
#[cfg(target_os = "linux")]
fn prints_its_address_first_and_ends_well_on_a_signal() {
    let folder = Scratch::new();
    let run = signalled(
        &["serve", "--example", "clinics", "--port", "0", "--no-open", "--folder", &folder.path("work")],
        &["INT"],
    );
    let printed = String::from_utf8(run.stdout).unwrap();
    let line = regex::Regex::new(r"^The workbench is at http://127\.0\.0\.1:\d+/[0-9a-f]{32}/\n$").unwrap();
    assert!(run.status.success() && line.is_match(&printed), "{printed}");
}

#[test]
fn refuses_what_it_cannot_serve() {
    let (folder, taken) = (Scratch::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (work, port) = (folder.path("work"), taken.local_addr().unwrap().port().to_string());
    let serve = |more: &[&str]| refused(&[&["serve", "--no-open", "--folder", &work], more].concat());
    assert_says(&serve(&["--port", &port]), &[&port, "0 for any free one"]);
    assert_says(&serve(&[&folder.file("typo.toml", "[[site]]\ncots = 1")]), &["typo.toml: line 2", "\"cost\""]);
    assert_says(&serve(&["--example", "clinic"]), &["did you mean \"clinics\""]);
    assert_says(&serve(&["--cash", "5"]), &["no scenario to change"]);
    let file = folder.file("file", "");
    assert_says(
        &refused(&["serve", "--no-open", "--port", "0", "--folder", &file]),
        &["cannot keep work in", "--folder"],
    );
}
