//! CSV, TSV and their kin.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8};

use super::errors::{Result, error, row_error};
use super::grid::{Cell, Sheet, start_of};
use super::header_search;
use super::limits::{LONGEST_ROW, past};
use super::notes::Notes;
use super::options::TableOptions;
use super::quotes::swallows_rows;
use super::sheet_builder::{Room, SheetBuilder};
use super::words::quoted;
use crate::text::{decode_as, detect};

const SEPARATORS: [(u8, &str); 4] = [(b'\t', "tabs"), (b';', "semicolons"), (b',', "commas"), (b'|', "bars")];

/// How the web pages and XML files begin that some programs save under the name of a spreadsheet.
const MARKUP: [&str; 9] =
    ["<html", "<!doctype", "<?xml", "<table", "<head", "<meta", "<style", "<div", "mime-version:"];

/// The bytes from which the separator is chosen.
const SAMPLE: usize = 1 << 20;

/// Read after the text as a row of its own. A quote that is never closed swallows it.
const END: &str = "\u{1}";

/// Whether `text` begins with separated cells, and not as TOML, JSON or an instance does.
pub(super) fn is_delimited(text: &str) -> bool {
    let top =
        || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).take(20);
    let is_key =
        |key: &str| key != "sep" && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte));
    let is_scenario = |line: &str| {
        let is_instance =
            line.split_once(':').is_some_and(|(key, _)| ["eje", "tqbf"].contains(&key.trim().to_lowercase().as_str()));
        line.starts_with(['{', '[']) || is_instance || line.split_once('=').is_some_and(|(key, _)| is_key(key.trim()))
    };
    !top().any(is_scenario)
        && top().filter(|line| SEPARATORS.iter().any(|(mark, _)| line.contains(char::from(*mark)))).count() > 1
}

/// Splits a text file at whichever separator gives the most convincing header.
pub(super) fn read(bytes: &[u8], options: &TableOptions, notes: &mut Notes) -> Result<Sheet> {
    if options.sheet.is_some() {
        return Err(error("this is a text file, which has no sheets", "leave out `sheet`"));
    }
    let text = decode(bytes, options.encoding.as_deref(), notes)?;
    let start = start_of(text.trim_start(), 20).to_lowercase();
    if MARKUP.iter().any(|tag| start.starts_with(tag)) {
        let help = "open it in a spreadsheet program, and save it as XLSX or CSV";
        return Err(error("this is HTML or XML, whatever the file is called", help));
    }
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text };
    let merit = |&(separator, _): &(u8, &str)| {
        let top = split(start_of(&text, SAMPLE), separator, Room::TOP).0.rows;
        let header = header_search::find(&top, options).map(|found| (found.merit, top[found.index].cells.len()));
        (header, top.iter().map(|row| row.cells.len()).sum::<usize>())
    };
    let (separator, name) = SEPARATORS.into_iter().rev().max_by_key(merit).unwrap_or(SEPARATORS[0]);
    notes.remark(format!("cells are separated by {name}"));
    let (sheet, verdict) = split(&text, separator, Room::WHOLE);
    verdict?;
    sheet.cut_at.map_or(Ok(sheet), |limit| Err(past(limit)))
}

fn decode<'a>(bytes: &'a [u8], label: Option<&str>, notes: &mut Notes) -> Result<Cow<'a, str>> {
    let known = |label: &str| {
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            let help = "give `encoding` a name such as utf-8, utf-16le, windows-1250, macintosh or shift_jis";
            error(format!("no encoding is called {}", quoted(label)), help)
        })
    };
    let cure = "check that it is the right file; then save it as UTF-8, or name its encoding with `encoding`";
    // Figures give the detector few letters to go by. Unless it expects Western text, it takes £ for Ł.
    let encoding = label.map_or_else(|| Ok(detect(bytes, Some(b"uk"))), known)?;
    let (text, encoding) = decode_as(bytes, encoding, cure)?;
    if label.is_none() && encoding != UTF_8 && Encoding::for_bom(bytes).is_none() {
        notes.remark(format!("the text is read as {}; if names look wrong, give `encoding`", encoding.name()));
    }
    Ok(text)
}

/// The rows that there is room for, and whether they were sound. They end before the first that is not.
fn split(text: &str, separator: u8, room: Room) -> (Sheet, Result<()>) {
    let mut builder = SheetBuilder::new(Sheet { is_comma_separated: separator == b',', ..Sheet::default() }, room);
    let verdict = fill(&mut builder, text, separator);
    (builder.finish(), verdict)
}

fn fill(builder: &mut SheetBuilder, text: &str, separator: u8) -> Result<()> {
    // A quote counts only at the very start of a field, and people type `a, "1,200"`.
    let mark = char::from(separator);
    let mut text = text.replace(&format!("{mark} \""), &format!("{mark}\""));
    text.extend(["\n", END]);
    let source = text.as_bytes().take(LONGEST_ROW);
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(source);
    let (mut record, mut number) = (csv::StringRecord::new(), 0);
    while !builder.is_full() {
        let start = reader.position().byte() as usize;
        // The reader passes over empty lines, which a spreadsheet program counts as rows.
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        reader.get_mut().set_limit(LONGEST_ROW);
        let is_read = reader.read_record(&mut record).unwrap_or(false);
        let end = reader.position().byte() as usize;
        if reader.get_ref().limit() == 0 {
            return Err(row_error(
                number,
                "this row is past the limit of 4 MiB",
                "look for a quote that is never closed",
            ));
        }
        if !is_read || end == text.len() && record.as_slice() == END {
            break;
        }
        if end == text.len() {
            return Err(row_error(number, "a quote is opened and never closed", "close it or remove it"));
        }
        if swallows_rows(&record, text.get(start..end).unwrap_or_default(), mark) {
            let problem = "a quote that is opened here runs on over the rows below";
            return Err(row_error(number, problem, "close it or remove it; a quote inside quotes is written twice"));
        }
        if !record.as_slice().is_empty() {
            let cells = record.iter().enumerate().filter(|(_, text)| !text.is_empty());
            cells
                .filter_map(|(column, text)| Some((column, Cell::text(text)?)))
                .for_each(|(column, cell)| builder.push(number, column, cell));
            builder.set_fields(number, record.len());
        }
    }
    Ok(())
}
