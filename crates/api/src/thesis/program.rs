//! A game as the thesis's program plays it.

use landgrab_formats::{is_tqbf, read_eje, read_tqbf};
use landgrab_game::Game;
use landgrab_solver::{Player, qbf, simulate, solve};

use crate::answers::heading::Heading;
use crate::answers::solved::LineBasis;
use crate::answers::thesis_game::{ThesisBasis, ThesisGame, ThesisState};
use crate::answers::transcript::Transcript;
use crate::error::{Error, Result};
use crate::limits::Limits;
use crate::players::Sides;
use crate::session::Session;

/// Plays an `eje:` or `tqbf:` instance between two machines. If both are perfect, it is proved instead.
pub fn thesis_game(instance: &str, max_passes: u64, sides: Sides, limits: &Limits) -> Result<ThesisGame> {
    if sides.has_human() {
        return Err(Error::usage("a person's turns cannot be simulated", "name two machine players"));
    }
    let formula = is_tqbf(instance).then(|| read_tqbf(instance)).transpose()?;
    let mut scenario = match &formula {
        Some(formula) => qbf::reduce(formula)?,
        None => read_eje(instance)?,
    };
    scenario.max_passes = Some(max_passes);
    let game = Game::new(scenario)?;
    sides.check(&game)?;
    let (start, options) = (game.start(), limits.options());
    let proof = match formula.filter(|_| sides.restricted) {
        _ if sides.lineup().players != [Player::Perfect; 2] => None,
        Some(formula) => {
            qbf::decide(&formula, qbf::Moves::Strategy, &options)?.line.map(|line| (line, ThesisBasis::Proved))
        }
        None => {
            let found = solve(&game, &start, &options);
            let is_whole = LineBasis::of(&found) == LineBasis::Proved;
            Some((found.line, if is_whole { ThesisBasis::Proved } else { ThesisBasis::Stopped }))
        }
    };
    let (line, basis) = proof.unwrap_or_else(|| {
        let played = simulate(&game, &start, &sides.lineup(), &options);
        (played.line, ThesisBasis::Played { hurried_after: played.hurried_after })
    });
    let state = ThesisState::new(&game, &game.after_line(&start, &line));
    Ok(ThesisGame { heading: Heading::new(&game), sides, line: Transcript::new(&game, &start, &line), basis, state })
}

impl Session {
    /// What the thesis's program says of the position.
    pub fn thesis_state(&self) -> ThesisState {
        ThesisState::new(self.game(), self.position())
    }
}
