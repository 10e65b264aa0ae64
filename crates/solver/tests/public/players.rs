use landgrab_game::{Firm, Game, Step};
use landgrab_solver::*;

use crate::common::{BruteForce, any_game, changed};

fn player(name: &str) -> Player {
    name.parse().unwrap()
}

#[test]
fn names_read_back_and_bad_ones_say_why() {
    for name in ["engine", "engine:7", "greedy", "perfect", "h1:1", "h5:12"] {
        assert_eq!(player(name).to_string(), name);
    }
    use PlayerError::*;
    for (name, why) in [("h6:1", Unknown), ("greedy:2", Unknown), ("h5", Depth), ("h5:0", Depth), ("engine:0", Nodes)] {
        assert_eq!(name.parse::<Player>(), Err(why));
    }
}

#[test]
fn every_game_is_legal_and_ends_and_perfect_play_keeps_a_win() {
    let others = ["greedy", "h1:1", "h2:2", "h3:3", "h4:4", "h5:2", "engine:200"].map(player);
    for seed in 0..1400 {
        let game = any_game(seed, 6);
        let winner = BruteForce::new(&game).winner(&game.start());
        let mut lineup = Lineup::new(others[seed as usize % 7], others[seed as usize / 7 % 7]);
        for perfect in [false, true] {
            if perfect {
                lineup.players[winner.index()] = Player::Perfect;
            }
            let played = simulate(&game, &game.start(), &lineup, &Options::default());
            let end = played.line.steps().iter().fold(game.start(), |p, step| match step {
                Step::Buy(bundle) => game.play(&p, bundle).unwrap(),
                Step::Passes(_) => game.after_step(&p, step),
            });
            assert_eq!((game.outcome_in_play(&end), played.hurried_after), (Some(played.outcome), None));
            assert!(!perfect || played.outcome.winner == winner, "seed {seed}");
        }
    }
}

#[test]
fn perfect_play_within_the_strategy_finds_a_formulas_truth() {
    for index in 0..30 {
        let formula = random_formula(6, 1, index);
        let game = Game::new(qbf::reduce(&formula).unwrap()).unwrap();
        let lineup = changed(Lineup::default(), |it| (it.players, it.restricted) = ([Player::Perfect; 2], true));
        let winner = simulate(&game, &game.start(), &lineup, &Options::default()).outcome.winner;
        let decision = qbf::decide(&formula, qbf::Moves::Strategy, &Options::default()).unwrap();
        assert_eq!(decision.truth, Some(winner == Firm::Us));
    }
}

#[test]
fn a_game_out_of_time_says_so_and_still_ends() {
    let game = Game::new(Family::Market.scenario(300, 1, 0)).unwrap();
    let options = changed(Options::default(), |it| it.time_limit = Some(std::time::Duration::from_millis(30)));
    let played = simulate(&game, &game.start(), &Lineup::new(player("h5:9"), player("h5:9")), &options);
    assert_eq!(played.hurried_after, Some(0));
    assert_eq!(game.outcome(&game.after_line(&game.start(), &played.line)), Some(played.outcome));
}
