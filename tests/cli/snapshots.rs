//! What the command answers on one thread, node counts included. A change that moves one of these
//! must mean to; `INSTA_UPDATE=always cargo test snapshots` then records it.
// Floats steer the search, and another maths library may round them another way.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::fmt::Write;
use std::fs;

use crate::checkpoint::game_of;
use crate::helpers::*;

/// The output of each command on each scenario, without the times. `$` stands for the scenario.
fn transcript(commands: &[&str], scenarios: &[(String, String)]) -> String {
    let mut transcript = String::new();
    for ((title, scenario), command) in scenarios.iter().flat_map(|one| commands.iter().map(move |each| (one, each))) {
        let words = command.replace('$', scenario);
        let mut words: Vec<_> = words.split(' ').collect();
        if !["show", "verify"].contains(&words[0]) {
            words.extend(["--threads", "1", "--time-limit", "none"]);
        }
        let output = landgrab(&words).env_remove("COLUMNS").assert().success().get_output().stdout.clone();
        writeln!(transcript, "## {}", command.replace('$', title)).unwrap();
        transcript += &String::from_utf8(output).unwrap();
    }
    let times = regex::Regex::new(r#""seconds":[-0-9.e]+|in [0-9.]+ s\."#).unwrap();
    times.replace_all(&transcript, "(time)").into_owned()
}

fn given(scenarios: &[&str]) -> Vec<(String, String)> {
    scenarios.iter().map(|&scenario| (scenario.to_owned(), scenario.to_owned())).collect()
}

/// Seeded markets of each family, each under other rules.
fn markets(scratch: &Scratch, sites: usize) -> Vec<(String, String)> {
    let rules = ["", " --goal reach --horizon 5", " --max-passes 2 --first rival", " --funding 30 --rival-funding 20"];
    let market = |(family, seed): (&str, usize)| {
        let instance = stdout(&["generate", family, "--sites", &sites.to_string(), "--seed", &seed.to_string()]);
        let (title, rules) = (format!("{family}-{sites}-{seed}"), rules[seed % 4]);
        (title.clone() + rules, scratch.file(&title, instance) + rules)
    };
    ["market", "slow", "thesis"]
        .into_iter()
        .flat_map(|family| (0..4).map(move |seed| (family, seed)))
        .map(market)
        .collect()
}

#[test]
fn proofs() {
    let scratch = Scratch::new();
    let mut scenarios = given(&["--example madrid", "--example madrid-ebitda", "--example roll-up"]);
    scenarios.extend(markets(&scratch, 18));
    let suites = [("market-20", 0..20), ("market-24", 0..4), ("thesis-60", 0..4), ("thesis-120", 1..2)];
    for (suite, index) in suites.into_iter().flat_map(|(suite, games)| games.map(move |index| (suite, index))) {
        let instance = fs::read(game_of(&scratch, suite, index)).unwrap();
        scenarios.push((format!("{suite}#{index}"), scratch.file(&format!("{suite}-{index}"), instance)));
    }
    insta::assert_snapshot!(transcript(&["solve $ --json"], &scenarios));
}

#[test]
fn certificates() {
    let scratch = Scratch::new();
    let proof = scratch.path("proof");
    let commands = [format!("solve $ --json --proof {proof}"), format!("verify $ {proof} --json")];
    let scenarios = [given(&["--example madrid"]), markets(&scratch, 14)].concat();
    insta::assert_snapshot!(transcript(&[&commands[0], &commands[1]], &scenarios).replace(&proof, "FILE"));
}

#[test]
fn questions() {
    let scratch = Scratch::new();
    let commands = ["value $ --json", "budget $ --json", "plan $ --json", "openings $ --top 3 --json"];
    let scenarios = [given(&["--example roll-up"]), markets(&scratch, 9)].concat();
    insta::assert_snapshot!(transcript(&[&commands[..], &["stress $ --samples 5 --json"]].concat(), &scenarios));
}

#[test]
fn players_and_textbook_searches() {
    let scratch = Scratch::new();
    let games = ["simulate $ --us engine:3000 --rival h5:2 --json", "simulate $ --us h3:1 --rival greedy --json"];
    let searches =
        ["alphabeta", "sss", "mtdf", "estimate"].map(|name| format!("solve $ --algorithm {name} --horizon 3 --json"));
    let searches: Vec<_> = searches.iter().map(String::as_str).collect();
    let mut small = markets(&scratch, 6);
    small.retain(|(title, _)| !title.contains("horizon"));
    let others = [
        "experiment accuracy --markets 4 --formulas 3 --sites 6 --variables 4 --depth 2 --no-times --json",
        "experiment tournament --markets 3 --formulas 2 --sites 6 --variables 4 --depth 1 --no-times",
        "experiment tournament --markets 1 --formulas 0 --sites 6 --depth 0 --players greedy,h1:1 --no-times --csv",
        "experiment accuracy --markets 2 --formulas 0 --sites 6 --depth 1 --no-times --latex",
        "qbf tqbf:x,y,z:(x^y)v(!y^z) --json",
        "qbf tqbf:x,y:(x^y)v(!x) --every-move --line",
    ];
    let all =
        [transcript(&games, &markets(&scratch, 16)), transcript(&searches, &small), transcript(&others, &given(&[""]))];
    insta::assert_snapshot!(all.concat());
}

#[test]
fn text_and_csv() {
    let commands = [
        "show $",
        "show $ --json",
        "advise $",
        "advise $ --json",
        "sites $",
        "sites $ --json",
        "compare $ --vary rival.cash=40,160",
        "solve $",
        "solve $ --csv",
        "openings $ --top 4",
        "openings $ --top 2 --csv",
        "value $",
        "budget $",
        "plan $",
        "plan $ --csv",
        "stress $ --samples 4",
        "simulate $ --us h5:2 --rival greedy",
    ];
    let scenarios = given(&["--example starter", "--example starter --after market --max-passes 1"]);
    insta::assert_snapshot!(transcript(&commands, &scenarios));
}

#[test]
fn report() {
    let page = transcript(&["report $ -o -"], &given(&["--example starter"]));
    insta::assert_snapshot!(page.split_once("</style>").unwrap().1);
}
