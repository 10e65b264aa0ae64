//! The engine against greedy play on markets with no target, from both seats.
//!
//! `cargo bench --bench engine`

use landgrab_game::{Firm, Game};
use landgrab_solver::{Family, Lineup, Options, Player, simulate};

const GAMES: u64 = 20;
const ENGINE: Player = Player::Engine(2_000);

/// Our gain at the end of a game between these two.
fn gain(game: &Game, us: Player, rival: Player) -> f64 {
    let mut options = Options::default();
    options.time_limit = None;
    let played = simulate(game, &game.start(), &Lineup::new(us, rival), &options);
    game.amount(game.after_line(&game.start(), &played.line).gain(Firm::Us)).to_f64()
}

fn main() {
    println!(
        "The change in our gain when {ENGINE} takes one seat from greedy, and how many of {GAMES} games it helps:"
    );
    for (family, sites) in [(Family::Deals, 20), (Family::Deals, 60), (Family::Pipeline, 60)] {
        let games: Vec<_> = (0..GAMES).map(|index| Game::new(family.scenario(sites, 1, index)).unwrap()).collect();
        for (seat, sign, us, rival) in [("us", 1.0, ENGINE, Player::Greedy), ("rival", -1.0, Player::Greedy, ENGINE)] {
            let change = |game: &Game| gain(game, us, rival) / gain(game, Player::Greedy, Player::Greedy) - 1.0;
            let changes: Vec<_> = games.iter().map(change).collect();
            let mean = 100.0 * changes.iter().sum::<f64>() / GAMES as f64;
            let helped = changes.iter().filter(|&change| sign * change > 0.0).count();
            println!("{family:?} {sites}, as {seat}: {mean:+.1}%, {helped}");
        }
    }
}
