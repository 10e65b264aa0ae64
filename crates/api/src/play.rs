//! A game in progress: turns, undo, hints and saving.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use landgrab_formats::{SavedGame, explain_illegal_turn, read_bundle, read_saved_game, write_saved_game};
use landgrab_game::{Firm, Line, SiteSet, Step};

use crate::answers::bundle::Bundle;
use crate::answers::document::Document;
use crate::answers::heading::Heading;
use crate::answers::played::{Moved, Played};
use crate::answers::price::price_and_paid;
use crate::answers::solved::Solved;
use crate::answers::transcript::{Outcome, Transcript};
use crate::error::{Error, ErrorKind, Result};
use crate::players::{Contestant, Sides};
use crate::session::Session;
use crate::source::Source;

/// The longest that a hint keeps a person waiting.
const HINT_TIME: Duration = Duration::from_secs(3);

impl Session {
    /// Goes on with what [`Session::save`] wrote.
    pub fn resume(source: &Source) -> Result<Session> {
        let contents = source.open()?;
        let saved = read_saved_game(&contents.text()?).map_err(|error| contents.blame(error))?;
        let [us, rival] = saved.players.map(|name| {
            let unknown = |why: Error| Error::new(ErrorKind::Input, format!("{name:?} is no player: {why}"));
            name.parse().map_err(|why| contents.blame(unknown(why)))
        });
        let mut session = Session::after(saved.game, saved.steps);
        session.seat(Sides { contestants: [us?, rival?], restricted: saved.restricted })?;
        Ok(session)
    }

    /// The game so far as a file, with its scenario and its sides.
    pub fn save(&self) -> Document {
        let mut saved = SavedGame::new(self.game().clone(), self.sides.contestants.map(String::from));
        (saved.restricted, saved.steps) = (self.sides.restricted, self.steps.clone());
        Document::new(write_saved_game(&saved))
    }

    /// Who plays each firm. At first, people play both.
    pub fn sides(&self) -> Sides {
        self.sides
    }

    /// Says who plays each firm from now on.
    pub fn seat(&mut self, sides: Sides) -> Result<()> {
        self.check_target()?;
        sides.check(self.game())?;
        self.sides = sides;
        Ok(())
    }

    /// Who is to move, unless the game is over.
    pub fn mover(&self) -> Option<Contestant> {
        let is_open = self.game().outcome_since(&self.opened_at, self.position()).is_none();
        is_open.then(|| self.sides.contestants[self.position().mover().index()])
    }

    /// The game from its first turn to now.
    pub fn history(&self) -> Played {
        let (game, mut line) = (self.game(), Line::new());
        for step in &self.steps {
            match step {
                Step::Buy(bundle) => line.push(bundle.clone()),
                Step::Passes(turns) => line.push_passes(*turns),
            }
        }
        let outcome = Outcome::since(game, &self.opened_at, self.position());
        let line = Transcript { outcome, ..Transcript::new(game, &game.start(), &line) };
        let seconds = self.opened.elapsed().as_secs_f64();
        Played { heading: Heading::new(game), sides: self.sides, line, hurried_after: None, seconds }
    }

    /// How two machines would play on from here. The session's position stays as it is.
    pub fn simulate(&self, sides: Sides) -> Result<Played> {
        self.check_target()?;
        let (game, start, started) = (self.game(), self.position(), Instant::now());
        sides.check(game)?;
        if sides.has_human() {
            return Err(Error::usage("a person's turns cannot be simulated", "name two machine players"));
        }
        let played = landgrab_solver::simulate(game, start, &sides.lineup(), &self.limits().options());
        let (seconds, line) = (started.elapsed().as_secs_f64(), Transcript::new(game, start, &played.line));
        Ok(Played { heading: Heading::new(game), sides, line, hurried_after: played.hurried_after, seconds })
    }

    /// The sites in a line that a person typed. Spaces do for commas, `buy` may come first, and nothing is a pass.
    pub fn read_turn(&self, typed: &str) -> Result<Bundle> {
        if typed.is_empty() {
            return Ok(Bundle::default());
        }
        let game = self.game();
        let sites = read_bundle(game, typed).or_else(|error| {
            let rest = typed.strip_prefix("buy ").unwrap_or(typed);
            let words: Vec<_> = rest.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
            let has_spaced_ids = game.scenario().sites.iter().any(|site| site.id.contains(' '));
            let by_words =
                |_| read_bundle(game, &words.join(",")).map_err(|other| if has_spaced_ids { error } else { other });
            read_bundle(game, rest).or_else(by_words)
        })?;
        Ok(Bundle::new(game, &sites))
    }

    /// Takes the mover's turn, if the rules allow it.
    pub fn play(&mut self, bundle: &Bundle) -> Result<Moved> {
        self.check_open()?;
        let sites = read_bundle(self.game(), &bundle.to_string())?;
        self.game().play(self.position(), &sites).map_err(|why| {
            let explained = explain_illegal_turn(self.game(), self.position().mover(), &why);
            explained.help().into_iter().fold(Error::new(ErrorKind::IllegalTurn, explained.cause()), Error::with_help)
        })?;
        Ok(self.take_turn(sites, false))
    }

    /// Lets the mover's machine take its turn, or the engine in a person's seat. If the stop flag is set
    /// meanwhile, no turn is taken.
    pub fn play_machine(&mut self) -> Result<Option<Moved>> {
        self.check_open()?;
        let options = self.limits().options();
        let choice = landgrab_solver::choose(self.game(), self.position(), &self.sides.lineup(), &options);
        Ok((!options.stop.load(Ordering::Relaxed)).then(|| self.take_turn(choice.bundle, choice.hurried)))
    }

    fn check_open(&self) -> Result<()> {
        self.check_target()?;
        self.mover().map(drop).ok_or_else(|| Error::new(ErrorKind::IllegalTurn, landgrab_game::IllegalTurn::Over))
    }

    fn take_turn(&mut self, sites: SiteSet, hurried: bool) -> Moved {
        let (game, firm) = (self.game(), self.position().mover());
        let (player, (price, paid)) = (self.sides.contestants[firm.index()], price_and_paid(game, firm, &sites));
        let moved =
            Moved { heading: Heading::new(game), firm, player, buy: Bundle::new(game, &sites), price, paid, hurried };
        self.advance(if sites.is_empty() { Step::Passes(1) } else { Step::Buy(sites) });
        moved
    }

    fn advance(&mut self, step: Step) {
        self.analysis.move_to(self.game().after_step(self.position(), &step));
        self.steps.push(step);
    }

    /// Passes until a firm may buy a site or the game ends, and says how many turns that took.
    pub fn wait(&mut self) -> Result<u64> {
        self.check_open()?;
        let (game, now) = (self.game(), self.position());
        // A stalemate ends the game sooner than `forced_passes` knows.
        let stalls = |turns: &u64| game.outcome_since(&self.opened_at, &game.after_passes(now, *turns)).is_some();
        let forced = game.forced_passes(now).unwrap_or(2);
        let turns = (1..forced.min(3)).find(stalls).unwrap_or(forced);
        if turns > 0 {
            self.advance(Step::Passes(turns));
        }
        Ok(turns)
    }

    /// Goes back to before a person's last turn, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some((index, before)) = self.last_human_step() else { return false };
        self.steps.truncate(index);
        if Firm::BOTH.into_iter().any(|firm| before.turns(firm) < self.opened_at.turns(firm)) {
            self.opened_at = before.clone();
        }
        self.analysis.move_to(before);
        true
    }

    /// Whether a person has taken a turn.
    pub fn can_undo(&self) -> bool {
        self.last_human_step().is_some()
    }

    /// Its index, and the position before it.
    fn last_human_step(&self) -> Option<(usize, landgrab_game::Position)> {
        let (mut position, mut last) = (self.game().start(), None);
        for (index, step) in self.steps.iter().enumerate() {
            let next = self.game().after_step(&position, step);
            if self.sides.contestants[position.mover().index()] == Contestant::Human {
                last = Some((index, position));
            }
            position = next;
        }
        last
    }

    /// [`Session::solve`] in at most three seconds.
    pub fn hint(&mut self) -> Result<Solved> {
        let usual = self.limits().time_limit;
        self.limits_mut().time_limit = Some(usual.map_or(HINT_TIME, |limit| limit.min(HINT_TIME)));
        let solved = self.solve();
        self.limits_mut().time_limit = usual;
        solved
    }
}
