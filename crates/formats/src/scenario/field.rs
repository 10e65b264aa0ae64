//! One key of a table, read as the kind of value that it holds.

use std::borrow::Cow;
use std::fmt::Display;

use landgrab_game::Amount;

use super::market::{self, Counts};
use super::tree::{Node, Shape};
use crate::error::{ReadError, quoted};
use crate::names::one_of;

/// A key that a table may have, and its value if it does.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub key: &'static str,
    pub node: Option<Node<'a>>,
}

/// The values of `keys` in the table `what`, which may have no others.
pub(super) fn fields<'a, const N: usize>(
    table: Node<'a>,
    what: &str,
    keys: [&'static str; N],
) -> Result<[Field<'a>; N], ReadError> {
    let Shape::Table(entries) = table.shape() else {
        return Err(table.error(format!("{what} must be a table of keys"), format!("its keys are {}", keys.join(", "))));
    };
    let mut found = keys.map(|key| Field { key, node: None });
    for entry in entries {
        let error = |problem: &str, help: String| {
            let cause = format!("{problem} key {} in {what}", quoted(&entry.key));
            ReadError::at(table.text, entry.key_span.clone(), cause).with_help(help)
        };
        match found.iter_mut().find(|field| field.key == entry.key) {
            Some(Field { node: Some(_), .. }) => return Err(error("duplicate", "keep one of the two".into())),
            Some(field) => field.node = Some(entry.value),
            None => return Err(error("unknown", key_help(&entry.key, &keys))),
        }
    }
    Ok(found.map(|field| Field { node: field.node.filter(|node| !node.is_null()), ..field }))
}

fn key_help(key: &str, known: &[&str]) -> String {
    match key {
        "cash" | "funding" | "max_deals" | "leverage" | "reinvest" => format!("{key} belongs under [us] or [rival]"),
        "target" => "our target belongs at the top of the file, above every [section]; \
                     only the rival has one of its own, under [rival]"
            .into(),
        "rival_target" => "write it as target, under [rival]".into(),
        // In TOML, a line added at the end of a file lands in its last table.
        "format" | "unit" | "notes" | "goal" | "first" | "horizon" | "max_passes" | "start_year" | "gain_label" => {
            format!("{key} belongs at the top of the file, above every [section]")
        }
        "need" => "need belongs in a [[bonus]]; a [[cap]] has most".into(),
        "most" => "most belongs in a [[cap]]; a [[bonus]] has need".into(),
        "firm" if known.contains(&"only") => "write only = \"us\" or \"rival\" for a site that one firm may buy".into(),
        "only" if known.contains(&"firm") => "write firm = \"us\" or \"rival\" to apply it to one firm".into(),
        "latitude" | "longitude" | "lng" => "a [[site]] gives its place as lat and lon".into(),
        _ => one_of(key, known),
    }
}

/// Text, or a number used as a name.
pub(super) fn text<'a>(node: Node<'a>, what: &str) -> Result<Cow<'a, str>, ReadError> {
    match node.shape() {
        Shape::Text(text) | Shape::Number(text) => Ok(text),
        _ => Err(node.error(format!("{what} must be text"), "write it between double quotes")),
    }
}

impl<'a> Field<'a> {
    pub fn read<T>(self, read: impl FnOnce(Node<'a>) -> Result<T, ReadError>) -> Result<Option<T>, ReadError> {
        self.node.map(read).transpose()
    }

    pub fn text(self) -> Result<Option<String>, ReadError> {
        self.read(|node| text(node, self.key).map(Cow::into_owned))
    }

    /// Text that only names something. A blank one is none.
    pub fn label(self) -> Result<Option<String>, ReadError> {
        Ok(self.text()?.filter(|text| !text.trim().is_empty()))
    }

    pub fn amount(self) -> Result<Option<Amount>, ReadError> {
        self.read(|node| match node.shape() {
            Shape::Text(digits) | Shape::Number(digits) => market::amount(node.text, node.span(), self.key, &digits),
            _ => Err(node.error(format!("{} must be an amount", self.key), "write one such as 250, 32.5 or \"1/3\"")),
        })
    }

    pub fn count(self) -> Result<Option<u64>, ReadError> {
        self.read(|node| {
            let amount = self.amount().ok().flatten().filter(|amount| amount.denominator() == 1);
            amount.and_then(|amount| amount.numerator().try_into().ok()).ok_or_else(|| {
                let cause = format!("{} must be a whole number, 0 or more and below 2^64", self.key);
                node.error(cause, "correct it, or leave the key out")
            })
        })
    }

    /// The same value, if it `fits`. `wrong` gives the cause and the cure for one that does not.
    pub fn checked<T: Copy>(
        self,
        value: Option<T>,
        fits: impl FnOnce(T) -> bool,
        wrong: impl FnOnce(T) -> (String, String),
    ) -> Result<Option<T>, ReadError> {
        match self.node.zip(value) {
            Some((node, value)) if !fits(value) => {
                let (cause, help) = wrong(value);
                Err(node.error(cause, help))
            }
            _ => Ok(value),
        }
    }

    pub fn choice<T: Display + Copy, const N: usize>(self, choices: [T; N]) -> Result<Option<T>, ReadError> {
        self.read(|node| {
            let word = text(node, self.key)?;
            let names = choices.map(|choice| choice.to_string());
            let chosen = names.iter().position(|name| name.eq_ignore_ascii_case(word.trim()));
            chosen.map(|index| choices[index]).ok_or_else(|| {
                let all = names.each_ref().map(|name| quoted(name));
                let cause =
                    format!("{} is {}, not {} or {}", self.key, quoted(&word), all[..N - 1].join(", "), all[N - 1]);
                node.error(cause, one_of(&word, &names.each_ref().map(String::as_str)))
            })
        })
    }

    pub fn list(self) -> Result<Vec<Node<'a>>, ReadError> {
        let items = self.read(|node| match node.shape() {
            Shape::List(items) => Ok(items),
            Shape::Huge(count) => {
                let mut counts = Counts::default();
                counts.add(self.key, count);
                counts.refuse_too_many()?;
                Err(node.error(format!("{} has {count} items, which is too many", self.key), "remove those not needed"))
            }
            _ => {
                let help = match self.key {
                    "sites" => "write the ids in square brackets, as [\"a1\", \"a2\"]".into(),
                    "notes" => "write them in square brackets, as [\"a note\", \"another\"]".into(),
                    key => format!("in TOML, begin each with [[{key}]], in double brackets"),
                };
                Err(node.error(format!("{} must be a list", self.key), help))
            }
        });
        items.map(Option::unwrap_or_default)
    }
}
