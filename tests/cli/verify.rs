use crate::helpers::*;
use crate::solve::huge_market;

#[test]
fn checks_what_solve_certifies_for_either_winner() {
    let scratch = Scratch::new();
    let (market, proof) = (scratch.file("market.toml", stdout(&["example", "starter"])), scratch.path("proof"));
    for (options, winner) in
        [(["--cash", "100"], "us"), (["--cash", "40"], "rival"), (["--after", "harbour, beach"], "us")]
    {
        let solved = json(&[&["solve", &market, "--proof", &proof], &options[..]].concat());
        assert_eq!(solved["winner"], winner);
        let checked = json(&[&["verify", &market], &options[..], &[&proof]].concat());
        assert_eq!(checked["winner"], solved["winner"]);
    }
}

#[test]
fn a_certificate_for_another_game_is_rejected_with_the_position_and_the_reply() {
    let scratch = Scratch::new();
    let proof = scratch.path("proof");
    stdout(&["solve", "--example", "starter", "--proof", &proof]);
    assert_says(&stdout(&["verify", "--example", "starter", &proof]), &["holds: we win"]);
    let run = landgrab(&["verify", "--example", "starter", "--cash", "40", &proof]).assert().code(1).stdout("");
    let message = String::from_utf8_lossy(&run.get_output().stderr);
    assert_says(&message, &["is rejected", "position: ", "unanswered reply: ", "another scenario"]);
}

#[test]
fn a_damaged_or_missing_certificate_is_bad_input() {
    let scratch = Scratch::new();
    let proof = scratch.path("proof");
    stdout(&["solve", "--example", "starter", "--proof", &proof]);
    let bytes = std::fs::read(&proof).unwrap();
    for damaged in [&bytes[..bytes.len() - 1], b"", b"target = 1"] {
        assert_says(&refused(&["verify", "--example", "starter", &scratch.file("damaged", damaged)]), &["certificate"]);
    }
    assert_says(&refused(&["verify", "--example", "starter"]), &["certificate is missing"]);
}

#[test]
fn without_a_proof_an_existing_file_stays() {
    let scratch = Scratch::new();
    let (market, old) = (scratch.file("market", huge_market(300)), scratch.file("proof", "old"));
    assert_eq!(json(&["solve", &market, "--proof", &old, "--time-limit", "0"])["proved"], false);
    assert_says(&refused(&["solve", &market, "--proof", &old, "--algorithm", "estimate"]), &["--algorithm auto"]);
    assert_eq!(std::fs::read_to_string(old).unwrap(), "old");
    assert_says(&refused(&["solve", &market, "--proof", &market]), &["this is the input"]);
    assert_says(&refused(&["solve", &market, "--proof", &scratch.path("no/folder")]), &["cannot write"]);
}

#[test]
fn an_intact_certificate_is_never_called_corrupt() {
    let scratch = Scratch::new();
    let (instance, proof) = ("eje:(a,4,1)(b,3,1)(c,2,1)(d,3,1)::3:3:3", scratch.path("proof"));
    stdout(&["solve", instance, "--proof", &proof]);
    for option in ["--target", "--cash", "--rival-cash", "--funding", "--horizon", "--max-passes"] {
        for value in ["0", "1", "2", "9"] {
            let winner = json(&["solve", instance, option, value])["winner"].clone();
            let output = landgrab(&["verify", instance, &proof, option, value, "--json"]).output().unwrap();
            match output.status.code() {
                Some(0) => {
                    assert_eq!(serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["winner"], winner)
                }
                code => assert_eq!(code, Some(1), "{option} {value}"),
            }
        }
    }
}

#[test]
fn checks_the_range_that_value_budget_and_advise_print_at_any_time_limit() {
    let scratch = Scratch::new();
    let (hard, proof) = (crate::checkpoint::hard_game(&scratch), scratch.path("proof"));
    let questions = [
        ("value", "value", ["lower", "upper"]),
        ("budget", "budget", ["lower", "upper"]),
        ("advise", "value", ["floor", "ceiling"]),
    ];
    for (scenario, seconds) in [(&["--example", "starter"][..], "60"), (&[&hard], "0"), (&[&hard], "0.5")] {
        for (command, question, [lower, upper]) in questions {
            let said = json(&[&[command, "--proof", &proof, "--time-limit", seconds], scenario].concat());
            let checked = json(&[&["verify"], scenario, &[&proof]].concat());
            assert_eq!(checked["question"], question);
            assert_eq!([&checked["lower"], &checked["upper"]], [&said[lower], &said[upper]], "{command} {seconds}");
        }
    }
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
fn a_certified_gain_needs_no_target_and_is_rejected_for_a_richer_rival() {
    let scratch = Scratch::new();
    let (table, proof) = (scratch.file("sites.csv", "name,price,gain\na,9,1\nb,20,3\nc,20,2"), scratch.path("proof"));
    let scenario = [&table, "--cash", "20", "--horizon", "9", "--rival-cash"];
    stdout(&[&["advise", "--proof", &proof], &scenario[..], &["0"]].concat());
    let said = stdout(&[&["verify", "--json"], &scenario[..], &["0", &proof]].concat());
    assert_says(&said, &[r#""lower":6,"upper":6"#]);
    let said = stdout(&[&["verify"], &scenario[..], &["0", &proof]].concat());
    assert_says(&said, &["holds: we can guarantee a gain of 6, and no more", "secures 6: buy b"]);
    landgrab(&[&["verify"], &scenario[..], &["29", &proof]].concat()).assert().code(1);
    assert_says(
        &refused(&["advise", "--example", "starter", "--algorithm", "estimate", "--proof", &proof]),
        &["--algorithm"],
    );
}

#[test]
fn a_certified_range_carries_on_from_its_checkpoint() {
    let scratch = Scratch::new();
    let (game, proof) = (crate::checkpoint::hard_game(&scratch), scratch.path("proof"));
    let args = ["value", &game, "--checkpoint", &scratch.path("saved"), "--proof", &proof, "--time-limit"];
    let [first, resumed] = ["0.5", "3"].map(|seconds| json(&[&args[..], &[seconds]].concat()));
    assert!(
        resumed["lower"].as_f64() >= first["lower"].as_f64() && resumed["upper"].as_f64() <= first["upper"].as_f64()
    );
    let checked = json(&["verify", &game, &proof]);
    assert_eq!([&checked["lower"], &checked["upper"]], [&resumed["lower"], &resumed["upper"]]);
}
