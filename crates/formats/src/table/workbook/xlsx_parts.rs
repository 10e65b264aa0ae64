//! What the sheets of an XLSX file share: their list, the strings and the number formats.

use std::collections::HashMap;

use super::archive::{Archive, Node, append, check_count, is_true};
use crate::table::errors::Result;
use crate::table::grid::{Calculation, Sheet, start_of};
use crate::table::limits::LONGEST_CELL;
use crate::table::number_format::NumberFormat;

#[derive(Default)]
pub(super) struct Parts {
    /// Each worksheet without its rows, and the path of those.
    pub sheets: Vec<(Sheet, String)>,
    pub strings: Vec<Box<str>>,
    /// By the index of a cell's style.
    pub formats: Vec<NumberFormat>,
    pub is_1904: bool,
}

/// A link from one file of the archive to another.
struct Relationship {
    /// The end of its type, such as `worksheet`.
    kind: String,
    path: String,
}

impl Parts {
    pub fn read(archive: &mut Archive) -> Result<Parts> {
        let path_of = |links: &HashMap<String, Relationship>, kind: &str| {
            links.values().find(|link| link.kind == kind).map(|link| link.path.clone())
        };
        let main = path_of(&relationships(archive, "")?, "officeDocument").unwrap_or("xl/workbook.xml".to_owned());
        let links = relationships(archive, &main)?;
        let mut parts = Parts::default();
        parts.list_sheets(archive, &main, &links)?;
        if let Some(path) = path_of(&links, "sharedStrings").filter(|path| archive.has(path)) {
            parts.strings = strings(archive, &path)?;
        }
        if let Some(path) = path_of(&links, "styles").filter(|path| archive.has(path)) {
            parts.formats = formats(archive, &path)?;
        }
        Ok(parts)
    }

    fn list_sheets(&mut self, archive: &mut Archive, path: &str, links: &HashMap<String, Relationship>) -> Result<()> {
        let mut calculation = Calculation::Automatic;
        archive.walk(path, |node| {
            match node {
                Node::Open("sheet", attributes) => {
                    let [name, state, id] = attributes.get(["name", "state", "id"]);
                    let is_hidden = matches!(&*state, "hidden" | "veryHidden");
                    let sheet =
                        Sheet { name: Some(start_of(&name, LONGEST_CELL).into()), is_hidden, ..Sheet::default() };
                    let link = links.get(&*id).filter(|link| link.kind == "worksheet");
                    self.sheets.extend(link.map(|link| (sheet, link.path.clone())));
                    check_count(self.sheets.len())?;
                }
                Node::Open("workbookPr", attributes) => self.is_1904 |= is_true(&attributes.get(["date1904"])[0]),
                Node::Open("calcPr", attributes) => match attributes.get(["fullCalcOnLoad", "calcMode"]) {
                    [on_load, _] if is_true(&on_load) => calculation = Calculation::Pending,
                    [_, mode] if mode == "manual" => calculation = Calculation::Manual,
                    _ => {}
                },
                _ => {}
            }
            Ok(true)
        })?;
        self.sheets.iter_mut().for_each(|(sheet, _)| sheet.calculation = calculation);
        Ok(())
    }
}

/// The links from the file at `path`, by their ids. The archive's own are at the empty path.
fn relationships(archive: &mut Archive, path: &str) -> Result<HashMap<String, Relationship>> {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let list = format!("{folder}_rels/{file}.rels");
    let mut links = HashMap::new();
    if !archive.has(&list) {
        return Ok(links);
    }
    archive.walk(&list, |node| {
        if let Node::Open("Relationship", attributes) = node {
            let [id, kind, target] = attributes.get(["Id", "Type", "Target"]);
            let target = start_of(&target, LONGEST_CELL).trim_start_matches("./");
            let path = target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), str::to_owned);
            links.insert(id.into_owned(), Relationship { kind: kind.rsplit('/').take(1).collect(), path });
            check_count(links.len())?;
        }
        Ok(true)
    })?;
    Ok(links)
}

/// The text of a string, which may come in runs, and with a guide to its sound that is not shown.
#[derive(Default)]
pub(super) struct RichText {
    text: String,
    is_in_text: bool,
    is_in_guide: bool,
}

impl RichText {
    pub fn visit(&mut self, node: &Node) {
        match node {
            Node::Open("t", _) | Node::Close("t") => self.is_in_text = matches!(node, Node::Open(..)),
            Node::Open("rPh", _) | Node::Close("rPh") => self.is_in_guide = matches!(node, Node::Open(..)),
            Node::Text(more) if self.is_in_text && !self.is_in_guide => append(&mut self.text, more),
            _ => {}
        }
    }

    pub fn take(&mut self) -> String {
        let text = std::mem::take(&mut self.text);
        // Excel writes control characters in a code of its own.
        if text.contains("_x000") { text.replace("_x000D_", " ").replace("_x000A_", " ") } else { text }
    }
}

fn strings(archive: &mut Archive, path: &str) -> Result<Vec<Box<str>>> {
    let (mut strings, mut text) = (Vec::new(), RichText::default());
    archive.walk(path, |node| {
        match node {
            Node::Close("si") => strings.push(text.take().into()),
            _ => text.visit(&node),
        }
        Ok(true)
    })?;
    Ok(strings)
}

fn formats(archive: &mut Archive, path: &str) -> Result<Vec<NumberFormat>> {
    let (mut custom, mut formats, mut is_in_list) = (HashMap::new(), Vec::new(), false);
    let mut codes = 0;
    archive.walk(path, |node| {
        match node {
            Node::Open("numFmt", attributes) => {
                let [id, code] = attributes.get(["numFmtId", "formatCode"]);
                custom.insert(id.parse().unwrap_or(0), NumberFormat::from_code(start_of(&code, LONGEST_CELL)));
                // A code takes longer to read than a style does.
                codes += 20;
            }
            Node::Open("cellXfs", _) => is_in_list = true,
            Node::Open("xf", attributes) if is_in_list => {
                let id = attributes.get(["numFmtId"])[0].parse().unwrap_or(0);
                formats.push(custom.get(&id).copied().unwrap_or_else(|| NumberFormat::built_in(id)));
            }
            Node::Close("cellXfs") => return Ok(false),
            _ => {}
        }
        check_count(formats.len().max(codes)).map(|()| true)
    })?;
    Ok(formats)
}
