use std::process::Command;
use std::time::Duration;

use crate::helpers::*;
use crate::solve::huge_market;

/// The command in a real terminal, in a folder of its own.
struct Terminal(Scratch);

impl Terminal {
    /// Runs `landgrab` with these shell words, and then prints its exit status.
    fn run(scratch: Scratch, words: &str) -> Terminal {
        let (binary, terminal) = (env!("CARGO_BIN_EXE_landgrab"), Terminal(scratch));
        let script = format!("trap : INT; '{binary}' {words}; echo status $?; sleep 60");
        terminal.tmux(&["new-session", "-d", "-x", "100", "-y", "50", "-c", &terminal.0.path(""), "sh", "-c", &script]);
        terminal
    }

    fn tmux(&self, args: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        let output = tmux.args(["-u", "-f", "/dev/null", "-S", &self.0.path("tmux")]).args(args).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    fn press(&self, keys: &[&str]) {
        self.tmux(&[&["send-keys"], keys].concat());
    }

    /// The screen, once it shows `text`.
    #[track_caller]
    fn wait_for(&self, text: &str) -> String {
        let screen = || self.tmux(&["capture-pane", "-p"]);
        let mut screens = (0..600).map(|_| {
            std::thread::sleep(Duration::from_millis(50));
            screen()
        });
        screens.find(|screen| screen.contains(text)).unwrap_or_else(|| panic!("no {text:?} in:\n{}", screen()))
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path(name)).unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_terminal_shows_progress_until_ctrl_c_brings_the_answer() {
    let scratch = Scratch::new();
    scratch.file("market", huge_market(300));
    let terminal = Terminal::run(scratch, "solve market > answer");
    assert_says(&terminal.wait_for("Searching: "), &["of 60 s", "Ctrl-C"]);
    terminal.press(&["C-c"]);
    assert!(!terminal.wait_for("status 0").contains("Searching: "));
    assert_says(&terminal.read("answer"), &["an estimate, not a proof"]);
}

#[test]
#[ignore = "needs tmux"]
fn tab_completes_names_and_ctrl_c_or_ctrl_d_saves_the_game() {
    for key in ["C-c", "C-d"] {
        let terminal = Terminal::run(Scratch::new(), "play --example starter --rival greedy");
        terminal.wait_for("k€)>");
        terminal.press(&["har", "Tab", ", be", "Tab"]);
        terminal.wait_for("> harbour, beach");
        terminal.press(&["Enter"]);
        assert_says(&terminal.wait_for("us (55 k€)>"), &["greedy plays rival and buys"]);
        terminal.press(&[key]);
        assert_says(&terminal.wait_for("status 0"), &["--resume landgrab-game.toml"]);
        assert_says(&terminal.read("landgrab-game.toml"), &["harbour, beach"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn ctrl_c_while_the_machine_thinks_saves_the_game() {
    let terminal = Terminal::run(Scratch::new(), "play --example madrid --rival h5:40");
    terminal.wait_for("k€)>");
    terminal.press(&["a1", "Enter"]);
    terminal.wait_for("Searching: ");
    terminal.press(&["C-c"]);
    terminal.wait_for("status 0");
    assert_says(&terminal.read("landgrab-game.toml"), &[r#"turns = ["a1"]"#]);
}

#[test]
#[ignore = "needs tmux"]
fn a_study_shows_a_bar_and_ctrl_c_brings_what_is_finished() {
    let terminal = Terminal::run(Scratch::new(), "experiment tournament --family market --sites 60 > answer");
    terminal.wait_for("of 11,250 games");
    terminal.press(&["C-c"]);
    terminal.wait_for("status 0");
    assert_says(&terminal.read("answer"), &["Incomplete"]);
}
