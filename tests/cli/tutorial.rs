//! The tutorial, run as a reader runs it.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::helpers::*;

/// Each `sh` block must succeed, unless the `text` block after it shows an error; and each line of
/// that `text` block must be in what the commands print.
#[test]
fn every_command_prints_what_the_tutorial_shows() {
    let (checkout, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), Scratch::new());
    std::os::unix::fs::symlink(checkout.join("examples"), folder.path("examples")).unwrap();
    let tutorial = std::fs::read_to_string(checkout.join("docs/tutorial.md")).unwrap();
    let blocks: Vec<_> =
        tutorial.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect();
    for (at, (_, commands)) in blocks.iter().enumerate().filter(|(_, (kind, _))| *kind == "sh") {
        let shown = blocks.get(at + 1).filter(|(kind, _)| *kind == "text").map_or("", |(_, text)| text);
        let run = Command::new("sh")
            .args(["-ec", &format!("exec 2>&1\n{commands}")])
            .env(
                "PATH",
                Path::new(env!("CARGO_BIN_EXE_landgrab")).parent().unwrap().display().to_string() + ":/usr/bin:/bin",
            )
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        let printed = String::from_utf8(run.stdout).unwrap();
        assert_eq!(run.status.code(), Some(if shown.starts_with("error:") { 2 } else { 0 }), "{commands}{printed}");
        assert_says(&printed, &shown.lines().collect::<Vec<_>>());
    }
    assert_says(&std::fs::read_to_string(folder.path("gyms.html")).unwrap(), &["<h1>Gym expansion</h1>"]);
}
