//! The thesis's Madrid command (heuristic 5, depth 5, a loss on the tenth pass), beside the
//! `minimax` crate's alpha-beta with the same heuristic and depth at the same positions.
//!
//! `cargo bench --bench lookahead`

#[path = "common/minimax_game.rs"]
mod minimax_game;

use std::time::Duration;

use cpu_time::ProcessTime;
use landgrab_formats::read_eje;
use landgrab_game::{Firm, Game, Position, SiteSet};
use landgrab_solver::{Heuristic, Lineup, Options, Player, choose};
use minimax::{Evaluation, Evaluator, IterativeOptions, IterativeSearch, Negamax, Strategy};

use crate::minimax_game::{Expansion, Rules, State};

const DEPTH: u8 = 5;
const PLAYER: Player = Player::Heuristic(Heuristic::H5, DEPTH as u32);

/// Heuristic 5 from the thesis's formula, stretched over the crate's 16-bit scores.
#[derive(Clone)]
struct H5 {
    /// Each site's share of the market's expected gain. Madrid has no gain above the target to cap.
    shares: Vec<f64>,
    target: f64,
}

impl H5 {
    fn new(game: &Game) -> H5 {
        let total: i64 = game.gains().iter().chain(game.bonus_gains()).sum();
        let part = |&bonus: &usize| game.bonus_gains()[bonus] as f64 / game.bonus_sites(bonus).len() as f64;
        let expected = |site: usize| game.gains()[site] as f64 + game.bonuses_of(site).iter().map(part).sum::<f64>();
        H5 {
            shares: (0..game.costs().len()).map(|site| expected(site) / total as f64).collect(),
            target: game.target() as f64,
        }
    }

    fn standing(&self, state: &State, firm: Firm) -> f64 {
        let (mut sum, mut sites) = (state.gain[firm.index()] as f64 / self.target, state.owned[firm.index()]);
        while sites != 0 {
            sum += self.shares[sites.trailing_zeros() as usize];
            sites &= sites - 1;
        }
        sum
    }
}

impl Evaluator for H5 {
    type G = Expansion;

    fn evaluate(&self, state: &State) -> Evaluation {
        ((self.standing(state, state.mover) - self.standing(state, state.mover.other())) * 15_000.0) as Evaluation
    }
}

fn main() {
    let mut scenario = read_eje(include_str!("../tests/data/madrid.eje")).expect("Madrid is an instance");
    scenario.max_passes = Some(9);
    let game = Game::new(scenario).expect("Madrid is within the limits");
    let (ours, turns) = play(&game);
    println!("Madrid, {PLAYER} for both firms, {} turns", turns.len());
    println!("  {:32} {:8.3} s", "landgrab", ours.as_secs_f64());

    let (rules, h5) = (Rules::of(&game), H5::new(&game));
    let table = IterativeOptions::new().with_table_byte_size(64 << 20);
    let deepening = |options: IterativeOptions| Box::new(IterativeSearch::new(h5.clone(), options));
    let strategies: [(&str, Box<dyn Strategy<Expansion>>); 4] = [
        ("negamax", Box::new(Negamax::new(h5.clone(), DEPTH))),
        ("PVS with a table", deepening(table)),
        ("PVS, countermoves", deepening(table.with_countermoves())),
        ("MTD(f)", deepening(table.with_mtdf())),
    ];
    for (name, mut strategy) in strategies {
        strategy.set_max_depth(DEPTH);
        let started = ProcessTime::now();
        for (position, _) in &turns {
            strategy.choose_move(&rules.state(position)).expect("the game is open");
        }
        let time = started.elapsed();
        println!("  {name:32} {:8.3} s, {:.1} times ours", time.as_secs_f64(), time.div_duration_f64(ours));
    }

    // The times compare like with like only if the crate finds each of our turns a best one.
    let value = |position: &Position, depth: u8| -> Option<i32> {
        let mut negamax = Negamax::new(h5.clone(), depth);
        negamax.choose_move(&rules.state(position)).map(|_| negamax.root_value().into())
    };
    for (position, bundle) in &turns {
        if let Some(reply) = value(&game.after(position, bundle), DEPTH - 1) {
            assert!(value(position, DEPTH).is_some_and(|best| (best + reply).abs() <= 1), "{bundle:?} is not best");
        }
    }
    println!("  the crate agrees that each turn is a best one");
}

/// How long our player takes for the whole game, and each position with its choice there.
fn play(game: &Game) -> (Duration, Vec<(Position, SiteSet)>) {
    let (lineup, options) = (Lineup::new(PLAYER, PLAYER), Options::default());
    let (mut position, mut turns, started) = (game.start(), Vec::new(), ProcessTime::now());
    while game.outcome(&position).is_none() {
        let bundle = choose(game, &position, &lineup, &options).bundle;
        let next = game.after(&position, &bundle);
        turns.push((std::mem::replace(&mut position, next), bundle));
    }
    (started.elapsed(), turns)
}
