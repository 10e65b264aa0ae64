use std::process::Command;
use std::time::Duration;

use crate::helpers::*;
use crate::solve::huge_market;

#[test]
#[ignore = "needs tmux"]
fn a_terminal_shows_progress_until_ctrl_c_brings_the_answer() {
    let scratch = Scratch::new();
    let (socket, answer) = (scratch.path("tmux"), scratch.path("answer"));
    let tmux = |args: &[&str]| {
        let output = Command::new("tmux").args(["-u", "-f", "/dev/null", "-S", &socket]).args(args).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let screen_with = |text: &str| {
        let mut screens = (0..600).map(|_| {
            std::thread::sleep(Duration::from_millis(50));
            tmux(&["capture-pane", "-p"])
        });
        screens.find(|screen| screen.contains(text))
    };
    let (binary, market) = (env!("CARGO_BIN_EXE_landgrab"), scratch.file("market", huge_market(300)));
    let script = format!("trap : INT; '{binary}' solve '{market}' > '{answer}'; echo status $?; sleep 60");
    tmux(&["new-session", "-d", "-x", "100", "sh", "-c", &script]);
    let during = screen_with("Searching: ");
    tmux(&["send-keys", "C-c"]);
    let after = screen_with("status 0");
    tmux(&["kill-server"]);
    assert_says(&during.unwrap(), &["of 60 s", "Ctrl-C"]);
    assert!(!after.unwrap().contains("Searching: "));
    assert_says(&std::fs::read_to_string(answer).unwrap(), &["an estimate, not a proof"]);
}
