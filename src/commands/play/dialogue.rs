//! The turns of a game at the keyboard: what is shown, and what each typed line does.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use landgrab_formats::{ReadError, read_bundle, write_bundle};
use landgrab_game::{Game, Position, SiteSet};
use landgrab_solver::{Choice, Options, Solution};

use super::Session;
use crate::args::{Contestant, LimitArgs};
use crate::console::Console;
use crate::failure::Result;
use crate::output::{self, line, position, solution, text};

const COMMANDS: [&str; 8] = ["pass", "wait", "hint", "undo", "show", "save", "help", "quit"];

const HELP: &str = "\
a1, g5      buy these sites; Tab completes their names
pass        buy nothing this turn
wait        pass until a firm can afford a site
hint        ask the solver who wins from here, and what to buy
undo        take back the last turn typed, and the machine's reply
show        show the market again
save FILE   save the game; `landgrab play --resume FILE` goes on with it
quit        save the game and leave, as Ctrl-C and Ctrl-D do
A site that is named like a command goes in double quotes.";

/// The longest that a hint keeps a person waiting.
const HINT_TIME: Duration = Duration::from_secs(3);

pub struct Dialogue<'a> {
    pub session: &'a mut Session,
    pub limits: &'a LimitArgs,
    /// Whether standard output is kept for a result.
    pub on_stderr: bool,
    /// Whether an empty line is a pass, as in the thesis's program.
    pub blank_passes: bool,
}

/// What a typed line led to.
enum Next {
    Changed,
    AskAgain,
    Leave,
}

impl Dialogue<'_> {
    /// Plays until the game ends or the person leaves it.
    pub fn run(&mut self) -> Result<()> {
        let mut console: Console = Console::open(self.limits.options().stop)?;
        let [us, rival] = self.session.sides.contestants;
        let heading: String = position::heading(&self.session.game);
        self.say(format!("{heading}Us: {us}. Rival: {rival}. Type the sites to buy, `pass`, or `help`."))?;
        loop {
            let (game, now) = (&self.session.game, self.session.position());
            if let Some(ending) = line::ending(game, &self.session.opened_at, &now) {
                self.say(format!("\n{}\n{ending}", line::table(game, &game.start(), &self.session.line())))?;
                return self.session.finish();
            }
            // Saving before every wait means that not even a kill loses the game.
            let file: Option<PathBuf> = self.session.is_worth_saving().then(|| self.save()).flatten();
            let next: Next = match self.session.mover() {
                Contestant::Human => self.human_turn(&mut console, &now)?,
                Contestant::Machine(_) => self.machine_turn(&now)?,
            };
            if let Next::Leave = next {
                return self.say(self.farewell(file.as_deref()));
            }
        }
    }

    fn save(&mut self) -> Option<PathBuf> {
        self.session.save().map_err(|failure| failure.report()).ok()
    }

    fn farewell(&self, file: Option<&Path>) -> String {
        let game: &Game = &self.session.game;
        match file {
            Some(path) => format!("The game is saved. To go on: landgrab play --resume {}", path.display()),
            None => format!("The game is left unfinished.\n{}", line::table(game, &game.start(), &self.session.line())),
        }
    }

    fn say(&self, message: impl AsRef<str>) -> Result<()> {
        let message: &str = message.as_ref().trim_end();
        if self.on_stderr {
            output::note(message);
            return Ok(());
        }
        output::print(format!("{message}\n"))
    }

    fn machine_turn(&mut self, now: &Position) -> Result<Next> {
        let game: &Game = &self.session.game;
        let think = |options: &Options| landgrab_solver::choose(game, now, &self.session.sides.lineup(), options);
        let choice: Choice = self.limits.run(think);
        if self.limits.options().stop.load(Ordering::Relaxed) {
            return Ok(Next::Leave);
        }
        let action: String = match game.amount(game.price(&choice.bundle)) {
            _ if choice.bundle.is_empty() => "passes".into(),
            price => format!("buys {} for {}", text::bundle(game, &choice.bundle), text::money(game, price)),
        };
        let hurry: &str = if choice.hurried { " It ran out of time, so that is only its best so far." } else { "" };
        self.say(format!("{} plays {} and {action}.{hurry}", self.session.mover(), text::firm(game, now.mover())))?;
        self.session.play(choice.bundle);
        Ok(Next::Changed)
    }

    fn human_turn(&mut self, console: &mut Console, now: &Position) -> Result<Next> {
        self.show(now)?;
        let game: &Game = &self.session.game;
        let prompt: String = format!("{} ({})> ", now.mover(), text::money(game, game.amount(now.cash(now.mover()))));
        let names = now.free().iter().map(|site| text::bundle(game, &SiteSet::from_iter([site])));
        let quoted = names.map(|name| if is_command(&name) { format!("\"{name}\"") } else { name });
        let words: Vec<String> = quoted.chain(COMMANDS.map(String::from)).collect();
        while let Some(typed) = console.ask(&prompt, words.clone()) {
            match self.obey(&typed, now)? {
                Next::AskAgain => {}
                next => return Ok(next),
            }
        }
        Ok(Next::Leave)
    }

    fn show(&self, now: &Position) -> Result<()> {
        let game: &Game = &self.session.game;
        let is_last_pass: bool = game.scenario().max_passes == Some(now.passes(now.mover()));
        let warning: &str = if is_last_pass { "A pass now would forfeit the game." } else { "" };
        self.say(format!("\n{}{warning}", position::describe(game, now)))
    }

    fn obey(&mut self, typed: &str, now: &Position) -> Result<Next> {
        let bundle: std::result::Result<SiteSet, ReadError> = bundle(&self.session.game, typed);
        let (word, rest) = typed.split_once(' ').unwrap_or((typed, ""));
        let reply: String = match (word.to_lowercase().as_str(), rest.trim(), bundle) {
            ("", ..) if !self.blank_passes => return Ok(Next::AskAgain),
            ("quit" | "exit", "", _) => return Ok(Next::Leave),
            ("help" | "?", "", _) => HELP.into(),
            ("show", "", _) => return self.show(now).map(|()| Next::AskAgain),
            ("hint", "", _) => self.hint(now),
            ("undo", "", _) if self.session.undo() => return Ok(Next::Changed),
            ("undo", "", _) => "There is no turn of yours to take back.".into(),
            ("wait", "", _) => match self.session.wait() {
                0 => "You can afford a site now. To save up, type `pass`.".into(),
                turns => return self.say(format!("{} passed.", text::count(turns, "turn"))).map(|()| Next::Changed),
            },
            ("save", "", _) => saved(self.session.save_for_good()),
            ("save", name, Err(_)) => {
                let path: &Path = Path::new(name.trim_matches('"'));
                saved(self.session.save_as(path).map(|()| path.to_owned()))
            }
            (.., Err(error)) => format!("Refused: {}; {}", error.cause(), error.help().unwrap_or("see `help`")),
            (.., Ok(bundle)) => match self.session.game.play(now, &bundle) {
                Ok(_) => {
                    self.session.play(bundle);
                    return Ok(Next::Changed);
                }
                Err(why) => format!("Refused: {why}."),
            },
        };
        self.say(reply).map(|()| Next::AskAgain)
    }

    fn hint(&self, now: &Position) -> String {
        let game: &Game = &self.session.game;
        let found: Solution = self.limits.run(|options| {
            let mut options: Options = options.clone();
            options.time_limit = Some(options.time_limit.map_or(HINT_TIME, |limit| limit.min(HINT_TIME)));
            landgrab_solver::solve(game, now, &options)
        });
        format!("{}\nTry: {}", solution::verdict(&found), write_bundle(game, &found.line.first().unwrap_or_default()))
    }
}

fn is_command(word: &str) -> bool {
    COMMANDS.iter().chain(&["exit", "?"]).any(|command| command.eq_ignore_ascii_case(word))
}

fn saved(result: Result<PathBuf>) -> String {
    result.map_or_else(
        |failure| format!("Not saved: {failure}"),
        |path| format!("Saved. To go on from here: landgrab play --resume {}", path.display()),
    )
}

/// The sites in a typed line. Spaces do for commas, and `buy` may come first.
fn bundle(game: &Game, typed: &str) -> std::result::Result<SiteSet, ReadError> {
    if typed.is_empty() {
        return Ok(SiteSet::new());
    }
    read_bundle(game, typed).or_else(|error| {
        let rest: &str = typed.strip_prefix("buy ").unwrap_or(typed);
        let words: Vec<&str> = rest.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        let has_spaced_ids: bool = game.scenario().sites.iter().any(|site| site.id.contains(' '));
        let by_words =
            |_| read_bundle(game, &words.join(",")).map_err(|other| if has_spaced_ids { error } else { other });
        read_bundle(game, rest).or_else(by_words)
    })
}
