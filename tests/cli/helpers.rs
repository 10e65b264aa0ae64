//! Running the command, and files to run it on.

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// The command with these arguments, not yet run.
pub fn landgrab(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_landgrab"));
    command.args(args);
    command
}

/// What a run that must succeed prints.
#[track_caller]
pub fn stdout(args: &[&str]) -> String {
    String::from_utf8(landgrab(args).assert().success().get_output().stdout.clone()).unwrap()
}

/// What a run that must succeed prints with `--json`.
#[track_caller]
pub fn json(args: &[&str]) -> Value {
    serde_json::from_str(&stdout(&[args, &["--json"]].concat())).unwrap()
}

/// The message of a run that must be refused: exit status 2, and no result.
#[track_caller]
pub fn refused(args: &[&str]) -> String {
    String::from_utf8(landgrab(args).assert().code(2).stdout("").get_output().stderr.clone()).unwrap()
}

/// A run that is sent `signals`, such as `INT`, once it listens for them.
#[cfg(target_os = "linux")]
pub fn signalled(args: &[&str], signals: &[&str]) -> std::process::Output {
    use std::process::{Command, Stdio};
    let mut command = Command::new(env!("CARGO_BIN_EXE_landgrab"));
    let search = command.args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The handler for SIGTERM, signal 15, is the last to be installed.
    let is_listening = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", search.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        status.contains("zombie") || u64::from_str_radix(caught.trim(), 16).unwrap() >> 14 & 1 == 1
    };
    while !is_listening() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    for signal in signals {
        Command::new("sh").args(["-c", &format!("kill -{signal} {}", search.id())]).status().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(if signals.len() > 1 { 500 } else { 0 }));
    }
    search.wait_with_output().unwrap()
}

/// Asserts that `text` holds each of `parts`.
#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}

/// The path of a file in tests/data.
pub fn data(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name).display().to_string()
}

/// A folder that is removed when dropped.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    /// The path of `name` in the folder.
    pub fn path(&self, name: &str) -> String {
        PathBuf::from(self.0.path()).join(name).display().to_string()
    }

    /// Writes a file and gives its path.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}

/// What a run that must succeed prints on standard error.
#[track_caller]
pub fn stderr(args: &[&str]) -> String {
    String::from_utf8(landgrab(args).assert().success().get_output().stderr.clone()).unwrap()
}
