//! The styles of an ODS file, which hold its number formats and say which sheets are hidden.

use std::collections::{HashMap, HashSet};

use super::archive::{Node, append, check_count};
use crate::table::errors::Result;
use crate::table::number_format::NumberFormat;

/// How many parents a style is followed through. They may form a circle.
const DEEPEST: usize = 8;

#[derive(Default)]
pub(super) struct Styles {
    formats: HashMap<String, NumberFormat>,
    /// The names of each cell style's format and of its parent.
    cells: HashMap<String, (String, String)>,
    hidden_sheets: HashSet<String>,
    /// The style that is being read, and what it shows so far.
    name: String,
    literals: String,
    shift: u32,
    /// A format of several sections refers to those before its last, and the first is for positive numbers.
    first_section: Option<NumberFormat>,
    is_in_literal: bool,
    /// How much has been read, with a format counting for more than a style since it takes longer.
    effort: usize,
}

impl Styles {
    pub fn visit(&mut self, node: &Node) -> Result<()> {
        match *node {
            Node::Open("number-style" | "currency-style" | "percentage-style" | "text-style", attributes) => {
                let [name] = attributes.get(["name"]);
                (self.name, self.literals, self.shift, self.first_section) =
                    (name.into_owned(), String::new(), 0, None);
            }
            Node::Open("text" | "currency-symbol", _) => self.is_in_literal = true,
            Node::Close("text" | "currency-symbol") => self.is_in_literal = false,
            Node::Text(text) if self.is_in_literal => append(&mut self.literals, text),
            Node::Open("map", attributes) if self.first_section.is_none() => {
                self.first_section = self.formats.get(&*attributes.get(["apply-style-name"])[0]).copied();
            }
            Node::Open("number", attributes) => {
                let factor = attributes.get(["display-factor"])[0].parse::<f64>().unwrap_or(1.0);
                self.shift = (factor.log10().round() as u32).min(12);
                append(&mut self.literals, " ");
            }
            Node::Close("number-style" | "currency-style" | "percentage-style" | "text-style") => {
                let format = NumberFormat { shift: self.shift, ..NumberFormat::showing(&self.literals) };
                let is_percentage = matches!(node, Node::Close("percentage-style"));
                let format = self.first_section.unwrap_or(NumberFormat { is_percentage, ..format });
                self.formats.insert(std::mem::take(&mut self.name), format);
                self.effort += 20;
            }
            Node::Open("style", attributes) => {
                let [name, family, format, parent] =
                    attributes.get(["name", "family", "data-style-name", "parent-style-name"]);
                if family == "table-cell" {
                    self.cells.insert(name.to_string(), (format.into_owned(), parent.into_owned()));
                }
                self.name = name.into_owned();
                self.effort += 1;
            }
            Node::Open("table-properties", attributes) if attributes.get(["display"])[0] == "false" => {
                self.hidden_sheets.insert(std::mem::take(&mut self.name));
            }
            _ => {}
        }
        check_count(self.effort)
    }

    /// The number format of the cell style with this name.
    pub fn format(&self, style: &str) -> NumberFormat {
        let lineage = std::iter::successors(self.cells.get(style), |(_, parent)| self.cells.get(parent));
        let own = lineage.take(DEEPEST).find(|(format, _)| !format.is_empty());
        own.and_then(|(format, _)| self.formats.get(format)).copied().unwrap_or_default()
    }

    pub fn hides_sheet(&self, style: &str) -> bool {
        self.hidden_sheets.contains(style)
    }
}
