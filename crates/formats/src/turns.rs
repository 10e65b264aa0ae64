//! Turns as people type them: `a1, g5; pass; l2`.

use std::borrow::Cow;

use landgrab_game::{Amount, Firm, Game, IllegalTurn, Line, Position, Site, SiteSet};

use crate::error::{ReadError, quoted};
use crate::names::{SiteIndex, nearest_site};

/// Reads turns, separated by semicolons or line ends, and checks that each is legal from `start`.
pub fn read_turns(game: &Game, start: &Position, text: &str) -> Result<Line, ReadError> {
    read_turns_with(game, start, text, |position, bundle| game.play(position, bundle))
}

/// [`read_turns`], in which `play` says whether a turn is allowed, and what it leads to.
pub fn read_turns_with(
    game: &Game,
    start: &Position,
    text: &str,
    mut play: impl FnMut(&Position, &SiteSet) -> Result<Position, IllegalTurn>,
) -> Result<Line, ReadError> {
    let sites = &game.scenario().sites;
    let index = SiteIndex::of(sites);
    let (mut line, mut position) = (Line::new(), start.clone());
    if text.trim().is_empty() {
        return Ok(line);
    }
    let turns = split(text.trim().trim_end_matches(';'), &[';', '\n']);
    for (number, turn) in (1..).zip(turns) {
        let bundle = read_ids(text, turn, sites, &index)?;
        position = play(&position, &bundle).map_err(|why| {
            let whose = if position.mover() == Firm::Us { "ours" } else { "the rival's" };
            let error = explain_illegal_turn(game, position.mover(), &why);
            let mut help = error.help().unwrap_or_default().to_owned();
            if matches!(why, IllegalTurn::TooDear { .. } | IllegalTurn::TooEarly { .. } | IllegalTurn::Reserved { .. })
            {
                help += "; the firms alternate, so write out every pass";
            }
            let cause = format!("turn {number} ({whose}) is illegal: {}", error.cause());
            ReadError::at_part(text, turn, cause).with_help(help)
        })?;
        line.push(bundle);
    }
    Ok(line)
}

/// The rule that a turn of `mover` breaks, and how to keep to it.
pub fn explain_illegal_turn(game: &Game, mover: Firm, why: &IllegalTurn) -> ReadError {
    let cause = match why {
        IllegalTurn::TooDear { price, cash } if game.scenario().purse(mover).leverage > Amount::ZERO => {
            format!("this takes {price} in cash beyond what leverage lends, and the firm's cash is {cash}")
        }
        _ => why.to_string(),
    };
    ReadError::new(cause).with_help(match why {
        IllegalTurn::Over => "leave out this turn and those after it".into(),
        IllegalTurn::TooDear { .. } => "buy less, or pass".into(),
        IllegalTurn::NotForSale(_) | IllegalTurn::Reserved { .. } => "leave that site out".into(),
        IllegalTurn::TooEarly { from_turn, .. } => format!("leave it for turn {from_turn} or later"),
        IllegalTurn::TooManyDeals { most, .. } => format!("buy at most {most} now, and the rest on a later turn"),
        IllegalTurn::OverCap { .. } => "buy fewer of that cap's sites".into(),
        _ => String::from("buy only sites that are still free"),
    })
}

/// Reads one turn: `pass`, or ids separated by commas. It does not check that the turn is legal.
///
/// An id that holds a comma or a semicolon, or is the word `pass`, goes in double quotes.
pub fn read_bundle(game: &Game, text: &str) -> Result<SiteSet, ReadError> {
    let sites = &game.scenario().sites;
    read_ids(text, text.trim(), sites, &SiteIndex::of(sites))
}

/// One turn, as [`read_bundle`] reads it.
pub fn write_bundle(game: &Game, bundle: &SiteSet) -> String {
    write_ids(bundle.iter().map(|site| game.scenario().sites[site].id.as_str()))
}

/// [`write_bundle`] for sites that are given by their ids.
pub fn write_ids<'a>(ids: impl IntoIterator<Item = &'a str>) -> String {
    let word = |id: &'a str| -> Cow<str> {
        let plain = !id.contains([',', ';', '\n']) && !id.starts_with('"') && id.trim() == id && !is_pass(id);
        if plain { id.into() } else { format!("\"{}\"", id.replace('"', "\"\"")).into() }
    };
    let words: Vec<_> = ids.into_iter().map(word).collect();
    if words.is_empty() { "pass".into() } else { words.join(", ") }
}

fn is_pass(word: &str) -> bool {
    word.eq_ignore_ascii_case("pass")
}

/// The sites that `turn`, a slice of `text`, lists.
pub(crate) fn read_ids(text: &str, turn: &str, sites: &[Site], index: &SiteIndex) -> Result<SiteSet, ReadError> {
    let mut bundle = SiteSet::new();
    if is_pass(turn) {
        return Ok(bundle);
    }
    for word in split(turn, &[',']) {
        let error = |cause: String, help: &str| ReadError::at_part(text, word, cause).with_help(help);
        let id: Cow<str> = match word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) => inner.replace("\"\"", "\"").into(),
            None => word.into(),
        };
        match index.get(&id) {
            Some(site) if bundle.insert(site) => {}
            Some(_) => return Err(error(format!("{} is twice in one turn", quoted(&id)), "remove one")),
            None if word.is_empty() => return Err(error("a site's id is missing".into(), "write an id, or \"pass\"")),
            None if is_pass(word) => {
                return Err(error("a pass is a turn of its own".into(), "separate turns with semicolons"));
            }
            None => return Err(error(format!("no site has the id {}", quoted(&id)), &nearest_site(&id, sites))),
        }
    }
    Ok(bundle)
}

/// The trimmed parts between `separators`, which do not count inside a quoted id.
fn split<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let (mut start, mut in_quotes, mut may_open) = (0, false, true);
    for (at, c) in text.char_indices() {
        if c == '"' && (in_quotes || may_open) {
            // A doubled quote closes the id and opens it again.
            (in_quotes, may_open) = (!in_quotes, true);
        } else if !in_quotes {
            may_open = matches!(c, ',' | ';' | '\n') || may_open && c.is_whitespace();
            if separators.contains(&c) {
                parts.push(text[start..at].trim());
                start = at + 1;
                // A line may end in a semicolon.
                if c == '\n' && parts.last() == Some(&"") {
                    parts.pop();
                }
            }
        }
    }
    parts.push(text[start..].trim());
    parts
}
