//! The `name:value` arguments of the thesis's program.

use std::ops::RangeInclusive;

use landgrab::formats::{nearest, read_eje, read_tqbf};
use landgrab::game::MAX_SITES;
use landgrab::{Firm, Heuristic, MAX_INSTANCES, Player};

use crate::failure::{Failure, Result};

pub const HELP: &str = "\
A name may be shortened, and the word `legacy` left out. Give one of the first three:
  \"eje:SITES:BONUSES:CASH1:CASH2:TARGET\"  a market, as \"eje:(a,1,2)(b,1.5,2):(0.5,a,b):1:1.5:3\"
  \"tqbf:VARIABLES:MATRIX\"                 a formula, as \"tqbf:x1 x2:(x1 ^ x2) v (!x2)\"
  testing:MARKETS:FORMULAS                a study, written to out.txt and latex.txt
  modo:s|m|a         simulate and write out.txt, two people, or the machine against you as J2 [s]
  modo:e             with testing, the tournament instead of the accuracy study
  estrategia:y|n     keep to the restricted strategy of a formula [n]
  heuristica:H[:H]   1 to 5, for both firms or for each [5]
  profundidad:D[:D]  1 to 9, or 0 for a proof; with testing, the depths up to D [0; with testing, 3]
  pases:P            a firm loses on its P-th pass in a row [2]
  escala:S:V         with testing, the sites of a market and the variables of a formula [10:10]
  analizar:H         with modo:e, the heuristic to set against the others [5]
  semilla:N          with testing, the seed [1]";

/// A shortened name is the first of these that it begins and that can take its value.
const NAMES: [&str; 11] = [
    "estrategia",
    "modo",
    "heuristica",
    "profundidad",
    "pases",
    "eje",
    "tqbf",
    "testing",
    "escala",
    "analizar",
    "semilla",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Simulation,
    Manual,
    /// A person plays this firm against the machine.
    Alternate(Firm),
    Tournament,
}

pub enum Input {
    /// An `eje:` instance that has been checked.
    Market(String),
    /// A `tqbf:` formula, likewise.
    Formula(String),
    /// How many markets and how many formulas.
    Testing([u32; 2]),
}

pub struct Settings {
    pub restricted: bool,
    pub mode: Mode,
    pub heuristics: [Heuristic; 2],
    /// 0 is no limit.
    pub depths: [u32; 2],
    pub passes: u64,
    pub sizes: [u16; 2],
    pub focus: Heuristic,
    pub seed: u64,
    pub input: Option<Input>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            restricted: false,
            mode: Mode::Simulation,
            heuristics: [Heuristic::H5; 2],
            depths: [0; 2],
            passes: 2,
            sizes: [10; 2],
            focus: Heuristic::H5,
            seed: 1,
            input: None,
        }
    }
}

/// The settings that `words` give, and what they are for.
pub fn read(words: &[String]) -> Result<(Settings, Input)> {
    let mut settings = Settings::default();
    words.iter().try_for_each(|word| settings.take(word))?;
    settings.finish()
}

impl Settings {
    /// The program loses on the p-th pass, not after it.
    pub fn max_passes(&self) -> u64 {
        self.passes.saturating_sub(1)
    }

    pub fn players(&self) -> [Player; 2] {
        [0, 1].map(|firm| match self.depths[firm] {
            0 => Player::Perfect,
            depth => Player::Heuristic(self.heuristics[firm], depth),
        })
    }

    /// Takes in one argument.
    pub fn take(&mut self, word: &str) -> Result<()> {
        // The examples in the thesis are printed with curly quotes, which a shell leaves in.
        let word = word.trim().trim_matches(['“', '”', '"']);
        let Some((typed, value)) = word.split_once(':') else {
            return Err(Failure::new(format!(
                "{word:?} is not of the form name:value\nhelp: put an eje: or tqbf: instance in straight double quotes"
            )));
        };
        let typed = typed.trim().to_lowercase().replace('í', "i").replace('\u{301}', "");
        let mut failures = Vec::new();
        // Both take a number, so `p` must not turn from the one into the other at 10.
        let fits = |&name: &&str| !typed.is_empty() && name.starts_with(&typed) && (typed != "p" || name != "pases");
        for name in NAMES.into_iter().filter(fits) {
            match self.set(name, value.trim()) {
                Ok(()) => return Ok(()),
                Err(failure) => failures.push(Failure::within(name, failure)),
            }
        }
        let known = || {
            nearest(&typed, NAMES)
                .map_or(format!("the names are {}", NAMES.join(", ")), |name| format!("did you mean {name}?"))
        };
        Err(match failures.iter().map(Failure::to_string).collect::<Vec<_>>().join("\nor, as ") {
            none if none.is_empty() => Failure::new(format!("no argument is called {typed:?}\nhelp: {}", known())),
            message => Failure::new(message),
        })
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let heuristic = |number: u64| Heuristic::ALL[number as usize - 1];
        let refuse = |choices: &str| Err(Failure::new(format!("{value:?} is not allowed\nhelp: give {choices}")));
        match (name, value.to_lowercase().as_str()) {
            ("estrategia", answer @ ("y" | "n")) => self.restricted = answer == "y",
            ("estrategia", _) => return refuse("y or n"),
            ("modo", "s") => self.mode = Mode::Simulation,
            ("modo", "m") => self.mode = Mode::Manual,
            ("modo", "a" | "a:2") => self.mode = Mode::Alternate(Firm::Rival),
            ("modo", "a:1") => self.mode = Mode::Alternate(Firm::Us),
            ("modo", "e") => self.mode = Mode::Tournament,
            ("modo", _) => return refuse("s, m or a (a:1 to be J1), or e with testing"),
            ("heuristica", _) => self.heuristics = pair(value, 1..=5)?.map(heuristic),
            ("profundidad", _) => self.depths = pair(value, 0..=9)?.map(|depth| depth as u32),
            ("pases", _) => self.passes = number(value, 0..=u64::MAX)?,
            ("escala", _) => self.sizes = pair(value, 1..=MAX_SITES as u64)?.map(|size| size as u16),
            ("analizar", _) => self.focus = heuristic(number(value, 1..=5)?),
            ("semilla", _) => self.seed = number(value, 0..=u64::MAX)?,
            _ if self.input.is_some() => {
                return Err(Failure::new("there is an input already\nhelp: give only one of eje, tqbf and testing"));
            }
            ("eje", _) => {
                let instance = format!("eje:{value}");
                read_eje(&instance).map_err(Failure::new)?;
                self.input = Some(Input::Market(instance));
            }
            ("tqbf", _) if !value.chars().all(|c| c.is_ascii_digit() || ":; ".contains(c)) => {
                let formula = format!("tqbf:{value}");
                read_tqbf(&formula).map_err(Failure::new)?;
                self.input = Some(Input::Formula(formula));
            }
            ("tqbf", _) => return refuse("variables and a matrix, as in \"tqbf:x1 x2:(x1 ^ x2) v (!x2)\""),
            _ => self.input = Some(Input::Testing(pair(value, 0..=MAX_INSTANCES.into())?.map(|count| count as u32))),
        }
        Ok(())
    }

    /// Checks that the arguments fit together.
    pub fn finish(mut self) -> Result<(Settings, Input)> {
        let (cause, help) = match (self.input.take(), self.mode) {
            (None, _) => ("there is no input", "add an eje:, tqbf: or testing: argument"),
            (Some(Input::Market(_)), _) if self.restricted => {
                ("estrategia:y is for formulas", "leave it out, or give a tqbf: formula")
            }
            (Some(Input::Testing(_)), Mode::Manual | Mode::Alternate(_)) => {
                ("testing takes no turns from a person", "leave out modo, or give modo:e")
            }
            (Some(Input::Market(_) | Input::Formula(_)), Mode::Tournament) => {
                ("modo:e is for testing", "give modo:s, m or a, or testing:MARKETS:FORMULAS")
            }
            (Some(input), _) => return Ok((self, input)),
        };
        Err(Failure::new(format!("{cause}\nhelp: {help}")))
    }
}

fn number(text: &str, range: RangeInclusive<u64>) -> Result<u64> {
    text.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let end = if *range.end() == u64::MAX { "up".into() } else { format!("to {}", range.end()) };
        Failure::new(format!("{text:?} is not allowed\nhelp: give a whole number from {} {end}", range.start()))
    })
}

/// Two numbers, or one that stands for both. The thesis's text has a semicolon between them once.
fn pair(text: &str, range: RangeInclusive<u64>) -> Result<[u64; 2]> {
    let (first, second) = text.split_once([':', ';']).unwrap_or((text, text));
    Ok([number(first, range.clone())?, number(second, range)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(line: &str) -> Settings {
        let mut settings = Settings::default();
        line.split(' ').for_each(|word| settings.take(word).unwrap());
        settings
    }

    #[test]
    fn one_value_sets_both_firms_and_two_set_each() {
        let players = |line| settings(line).players().map(|player| player.to_string());
        assert_eq!(players("heurística:4 profundidad:3:5"), ["h4:3", "h4:5"]);
        assert_eq!(players("HEURI\u{301}S:3:1 p:2"), ["h3:2", "h1:2"]);
        assert_eq!(players("pr:0:1"), ["perfect", "h5:1"]);
    }

    #[test]
    fn a_short_name_goes_by_its_value() {
        let read = settings("e:y es:9:7 t:2;3");
        assert!(read.restricted && read.sizes == [9, 7] && matches!(read.input, Some(Input::Testing([2, 3]))));
        assert!(matches!(settings("e:(a,1,1)::1:1:1").input, Some(Input::Market(_))));
        assert!(matches!(settings("“t:x:(x)”").input, Some(Input::Formula(_))));
        assert!(Settings::default().take("p:10").is_err());
    }
}
