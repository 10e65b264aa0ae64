//! The turns of a game at the keyboard: what is shown, and what each typed line does.

use std::path::{Path, PathBuf};

use landgrab::render::{self, parts};
use landgrab::{Answer, Bundle, Contestant, Error, Session, Shown};

use super::save_file::SaveFile;
use crate::args::LimitArgs;
use crate::console::Console;
use crate::failure::Result;
use crate::{output, stderr};

const COMMANDS: [&str; 8] = ["pass", "wait", "hint", "undo", "show", "save", "help", "quit"];

const HELP: &str = "\
a1, g5      buy these sites; Tab completes their names
pass        buy nothing this turn
wait        pass until a firm can buy a site
hint        ask the solver who wins from here, and what to buy
undo        take back the last turn typed, and the machine's reply
show        show the market again
save FILE   save the game; `landgrab play --resume FILE` goes on with it
quit        save the game and leave, as Ctrl-C and Ctrl-D do
A site that is named like a command goes in double quotes.";

pub struct Dialogue<'a> {
    pub session: &'a mut Session,
    pub file: SaveFile,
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
        let mut console = Console::open(self.limits.limits().stop)?;
        let [us, rival] = self.session.sides().contestants;
        let heading = parts::heading(&self.session.history().heading);
        self.say(format!("{heading}Us: {us}. Rival: {rival}. Type the sites to buy, `pass`, or `help`."))?;
        while let Some(mover) = self.session.mover() {
            // Saving before every wait means that not even a kill loses the game.
            let file = self.file.is_needed(self.session).then(|| self.save()).flatten();
            let next = match mover {
                Contestant::Human => self.human_turn(&mut console)?,
                Contestant::Machine(_) => self.machine_turn()?,
            };
            if let Next::Leave = next {
                return self.say(match file {
                    Some(path) => format!("The game is saved. To go on: landgrab play --resume {}", path.display()),
                    None => format!("The game is left unfinished.\n{}", self.game_so_far()),
                });
            }
        }
        self.say(format!("\n{}", self.game_so_far()))?;
        self.file.finish(self.session)
    }

    fn save(&mut self) -> Option<PathBuf> {
        self.file.save(self.session).map_err(|failure| failure.report()).ok()
    }

    /// The turns, and the ending if there is one.
    fn game_so_far(&self) -> String {
        let game = self.session.history();
        let ending = parts::ending(&game.heading, &game.line).unwrap_or_default();
        format!("{}\n{ending}", parts::line(&game.heading, &game.line, &output::text_options()))
    }

    fn say(&self, message: impl AsRef<str>) -> Result<()> {
        let message = message.as_ref().trim_end();
        if self.on_stderr {
            stderr::note(message);
            return Ok(());
        }
        output::print(format!("{message}\n"))
    }

    fn tell(&self, answer: impl Into<Answer>) -> Result<()> {
        self.say(render::text(&answer.into(), &output::text_options()))
    }

    fn machine_turn(&mut self) -> Result<Next> {
        match self.limits.ask(self.session, Session::play_machine)? {
            Some(moved) => self.tell(moved).map(|()| Next::Changed),
            None => Ok(Next::Leave),
        }
    }

    fn human_turn(&mut self, console: &mut Console) -> Result<Next> {
        let now = self.session.show();
        self.show(&now)?;
        let mover = now.standing.mover;
        let prompt = format!("{mover} ({})> ", parts::money(&now.heading, now.standing.cash[mover.index()]));
        let names = now
            .free
            .iter()
            .filter(|site| site.on_sale)
            .map(|site| parts::safe(&Bundle::from_iter([&site.id]).to_string()).into_owned());
        let quoted = names.map(|name| if is_command(&name) { format!("\"{name}\"") } else { name });
        let words: Vec<_> = quoted.chain(COMMANDS.map(String::from)).collect();
        while let Some(typed) = console.ask(&prompt, words.clone()) {
            match self.obey(&typed, &now)? {
                Next::AskAgain => {}
                next => return Ok(next),
            }
        }
        Ok(Next::Leave)
    }

    fn show(&self, now: &Shown) -> Result<()> {
        let warning = if now.pass_forfeits { "A pass now would forfeit the game." } else { "" };
        self.say(format!("\n{}{warning}", parts::position(now, &output::text_options())))
    }

    fn obey(&mut self, typed: &str, now: &Shown) -> Result<Next> {
        let bundle = self.session.read_turn(typed);
        let (word, rest) = typed.split_once(' ').unwrap_or((typed, ""));
        let reply = match (word.to_lowercase().as_str(), rest.trim(), bundle) {
            ("", ..) if !self.blank_passes => return Ok(Next::AskAgain),
            ("quit" | "exit", "", _) => return Ok(Next::Leave),
            ("help" | "?", "", _) => HELP.into(),
            ("show", "", _) => return self.show(now).map(|()| Next::AskAgain),
            ("hint", "", _) => self.hint()?,
            ("undo", "", _) if self.session.undo() => return Ok(Next::Changed),
            ("undo", "", _) => return self.tell(Answer::Undone(false)).map(|()| Next::AskAgain),
            ("wait", "", _) => match self.session.wait()? {
                0 => "You can afford a site now. To save up, type `pass`.".into(),
                turns => return self.tell(Answer::Waited(turns)).map(|()| Next::Changed),
            },
            ("save", "", _) => saved(self.file.save_for_good(self.session)),
            ("save", name, Err(_)) => {
                let path = Path::new(name.trim_matches('"'));
                saved(self.file.save_as(self.session, path).map(|()| path.to_owned()))
            }
            (.., Err(error)) => refusal(&error),
            (.., Ok(bundle)) => match self.session.play(&bundle) {
                Ok(_) => return Ok(Next::Changed),
                Err(error) => refusal(&error),
            },
        };
        self.say(reply).map(|()| Next::AskAgain)
    }

    fn hint(&mut self) -> Result<String> {
        let found = self.limits.ask(self.session, Session::hint)?;
        Ok(format!("{}\nTry: {}", parts::verdict(&found), found.r#move.map(|advice| advice.buy).unwrap_or_default()))
    }
}

fn refusal(error: &Error) -> String {
    format!("Refused: {}; {}", error.cause(), error.help().unwrap_or("see `help`"))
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
