//! A setting's value, read as the kind that its key holds.

use std::fmt::Display;
use std::ops::RangeInclusive;

use landgrab_game::Amount;

use super::path::{Setting, unquoted};
use crate::error::{ReadError, quoted};
use crate::names::one_of;
use crate::table::typed::{TypedAmount, read_amount, read_share};

type Result<T> = std::result::Result<T, ReadError>;

impl Setting {
    pub(super) fn wrong(&self, why: impl Display, help: impl Into<String>) -> ReadError {
        let value = self.value();
        let shown = if value.is_empty() { "blank".into() } else { quoted(value) };
        self.error(value, format!("{} is {shown}: {why}", self.key), help)
    }

    /// `None` for the word `none`, which takes a key out.
    pub(super) fn optional<T>(&self, read: impl FnOnce(&Setting) -> Result<T>) -> Result<Option<T>> {
        (!self.value().eq_ignore_ascii_case("none")).then(|| read(self)).transpose()
    }

    pub(super) fn text(&self) -> Result<String> {
        let text = Some(unquoted(self.value())).filter(|text| !text.trim().is_empty());
        text.map(String::from)
            .ok_or_else(|| self.wrong("it needs some text", "write some, or none to take a label out"))
    }

    pub(super) fn typed_amount(&self) -> Result<TypedAmount> {
        let help = "write an amount of 0 or more, such as 250, 32.5 or 1.2M";
        read_amount(unquoted(self.value())).map_err(|error| self.wrong(error.cause(), error.help().unwrap_or(help)))
    }

    pub(super) fn multiple(&self) -> Result<Amount> {
        let help = "write a multiple of gain, such as 3 or 2.5x, or 0 for no debt";
        self.value().trim_end_matches(['x', 'X', '×']).parse().map_err(|_| self.wrong("this is not a multiple", help))
    }

    pub(super) fn share(&self) -> Result<Amount> {
        let share = read_share(self.value()).ok().filter(|&share| share <= 1.into());
        share.ok_or_else(|| self.wrong("this is not a share", "write one from 0% to 100%, such as 55% or 0.55"))
    }

    pub(super) fn count(&self, range: RangeInclusive<u64>) -> Result<u64> {
        self.value().parse().ok().filter(|count| range.contains(count)).ok_or_else(|| {
            let help = match range.into_inner() {
                (least, u64::MAX) => format!("write one that is {least} or more"),
                (least, most) => format!("write one from {least} to {most}"),
            };
            self.wrong("this is not a whole number that fits", help)
        })
    }

    pub(in crate::scenario) fn degrees(&self, most: f64) -> Result<f64> {
        let degrees = self.value().parse::<f64>().ok().filter(|degrees| degrees.abs() <= most);
        degrees.ok_or_else(|| {
            self.wrong(
                format!("this is not from -{most} to {most}"),
                "write decimal degrees, below 0 for south and west",
            )
        })
    }

    /// The choice that has this word. `aliases` are more words for the first few.
    pub(super) fn choice<T: Copy>(&self, choices: &[(&str, T)], aliases: &[Option<String>]) -> Result<T> {
        let (word, names) = (unquoted(self.value()), Vec::from_iter(choices.iter().map(|&(name, _)| name)));
        let is_word = |name: &str| name.to_lowercase() == word.to_lowercase();
        let by_alias = || aliases.iter().position(|alias| alias.as_deref().is_some_and(is_word));
        let chosen = names.iter().position(|name| is_word(name)).or_else(by_alias);
        chosen.map(|index| choices[index].1).ok_or_else(|| self.wrong("there is no such choice", one_of(word, &names)))
    }
}
