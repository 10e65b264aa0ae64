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
