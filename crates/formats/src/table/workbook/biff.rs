//! What calamine does not tell of an XLS file: formats, hidden rows and columns, and how large it will be in
//! memory. The records are those of Microsoft's [MS-XLS].

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::ops::Range;

use encoding_rs::{UTF_16LE, WINDOWS_1252};

use crate::table::errors::{Result, unreadable};
use crate::table::grid::{Calculation, start_of};
use crate::table::limits::{LONGEST_CELL, MAX_CELLS, MAX_UNPACKED, past};
use crate::table::number_format::NumberFormat;

const FORMULA: usize = 0x0006;
const EOF: usize = 0x000a;
const CALC_MODE: usize = 0x000d;
const FILE_PASS: usize = 0x002f;
const CONTINUE: usize = 0x003c;
const COL_INFO: usize = 0x007d;
const BOUND_SHEET: usize = 0x0085;
const MUL_RK: usize = 0x00bd;
const XF: usize = 0x00e0;
const SST: usize = 0x00fc;
const LABEL_SST: usize = 0x00fd;
const NUMBER: usize = 0x0203;
const ROW: usize = 0x0208;
const RK: usize = 0x027e;
const FORMAT: usize = 0x041e;
const BOF: usize = 0x0809;

/// Far more formats than Excel allows.
const MAX_FORMATS: usize = 5000;

/// The facts of a workbook, with those of its sheets in calamine's order.
#[derive(Default)]
pub(super) struct Facts {
    /// By the index of a cell's style.
    pub formats: Vec<NumberFormat>,
    pub sheets: Vec<SheetFacts>,
}

/// The facts of a sheet. A place is a row and a column, both from 0.
#[derive(Default)]
pub(super) struct SheetFacts {
    pub styles: HashMap<(usize, usize), usize>,
    /// Whether each formula's result is empty text, which is also what stands for none.
    pub formulas: HashMap<(usize, usize), bool>,
    pub hidden_rows: Vec<usize>,
    pub hidden_columns: Vec<Range<usize>>,
    pub calculation: Calculation,
}

/// What calamine will have to hold, as it reads every sheet at once and copies a string for each cell.
#[derive(Default)]
struct Load {
    cells: usize,
    text: usize,
}

pub(super) fn read(bytes: &[u8]) -> Result<Facts> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(unreadable)?;
    let name = if file.is_stream("Workbook") { "Workbook" } else { "Book" };
    let mut stream = Vec::new();
    file.open_stream(name)
        .map_err(unreadable)?
        .take(bytes.len() as u64)
        .read_to_end(&mut stream)
        .map_err(unreadable)?;

    let (mut facts, mut custom, mut styles, mut starts) = (Facts::default(), HashMap::new(), Vec::new(), Vec::new());
    let (mut strings, mut is_biff8, mut last) = (Vec::new(), true, BOF);
    for (kind, data) in records(&stream).take_while(|(kind, _)| *kind != EOF) {
        last = if kind == CONTINUE { last } else { kind };
        match kind {
            BOF => is_biff8 = number(data, 0, 2) == 0x0600,
            FILE_PASS => return Err(unreadable(())),
            FORMAT if styles.len() + custom.len() < MAX_FORMATS => {
                custom.entry(number(data, 0, 2)).or_insert_with(|| format(data, is_biff8));
            }
            XF if styles.len() <= usize::from(u16::MAX) => styles.push(number(data, 2, 2)),
            BOUND_SHEET => starts.push(number(data, 0, 4)),
            SST | CONTINUE if last == SST => strings.push(data),
            _ => {}
        }
    }
    let format = |id: &usize| custom.get(id).copied().unwrap_or_else(|| NumberFormat::built_in(*id as u32));
    facts.formats = styles.iter().map(format).collect();
    let (lengths, mut load) = (string_lengths(&strings), Load::default());
    for start in starts {
        // A sheet takes memory even when it is empty.
        load.cells += 100;
        facts.sheets.push(sheet(stream.get(start..).unwrap_or_default(), &lengths, &mut load)?);
    }
    Ok(facts)
}

fn sheet(stream: &[u8], lengths: &[usize], load: &mut Load) -> Result<SheetFacts> {
    let (mut facts, mut depth) = (SheetFacts::default(), 0);
    for (kind, data) in records(stream) {
        let field = |at: usize| number(data, at, 2);
        let place = (field(0), field(2));
        load.cells += 1;
        load.text += data.len();
        match kind {
            BOF => depth += 1,
            EOF if depth <= 1 => break,
            EOF => depth -= 1,
            // A chart has records like a sheet's.
            _ if depth > 1 => {}
            CALC_MODE if field(0) == 0 => facts.calculation = Calculation::Manual,
            ROW if field(12) & 0x20 != 0 => facts.hidden_rows.push(field(0)),
            COL_INFO if field(8) & 1 != 0 => facts.hidden_columns.push(field(0)..field(2) + 1),
            LABEL_SST => load.text += lengths.get(number(data, 6, 4)).unwrap_or(&0),
            NUMBER | RK | FORMULA => {
                facts.styles.insert(place, field(4));
                facts.formulas.extend((kind == FORMULA).then(|| (place, field(6) == 3 && field(12) == 0xffff)));
            }
            MUL_RK => {
                let count = data.len().saturating_sub(6) / 6;
                facts.styles.extend((0..count).map(|at| ((place.0, place.1 + at), field(4 + 6 * at))));
                load.cells += count;
            }
            _ => {}
        }
        if load.cells > MAX_CELLS || load.text as u64 > MAX_UNPACKED {
            return Err(past("1,000,000 cells, or 200 MiB of text, in all the sheets of an XLS file"));
        }
    }
    Ok(facts)
}

/// The kind and the data of each record.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let (record, rest) = stream.split_at_checked(4 + number(stream, 2, 2))?;
        stream = rest;
        Some((number(record, 0, 2), &record[4..]))
    })
}

/// The little-endian number of `size` bytes at `at`, or 0 past the end.
fn number(data: &[u8], at: usize, size: usize) -> usize {
    data.get(at..at + size).unwrap_or_default().iter().rfold(0, |sum, &byte| sum << 8 | usize::from(byte))
}

fn format(data: &[u8], is_biff8: bool) -> NumberFormat {
    let encoding = if is_biff8 && number(data, 4, 1) & 1 == 1 { UTF_16LE } else { WINDOWS_1252 };
    let (code, _) = encoding.decode_without_bom_handling(data.get(if is_biff8 { 5 } else { 3 }..).unwrap_or_default());
    NumberFormat::from_code(start_of(&code, LONGEST_CELL))
}

/// The most bytes that each shared string can take as UTF-8. The table runs on over several records, and a
/// string that is cut by the end of one says its width again at the start of the next.
fn string_lengths(records: &[&[u8]]) -> Vec<usize> {
    let (mut lengths, mut skipped, mut letters) = (Vec::new(), 8, 0);
    for data in records {
        let (mut at, mut width) = if letters > 0 { (1, 1 + (number(data, 0, 1) & 1)) } else { (0, 1) };
        while at < data.len() && lengths.len() <= MAX_CELLS {
            if letters > 0 {
                let here = letters.min((data.len() - at).div_ceil(width));
                (at, letters) = (at + here * width, letters - here);
            } else if skipped > 0 {
                let here = skipped.min(data.len() - at);
                (at, skipped) = (at + here, skipped - here);
            } else {
                let flags = number(data, at + 2, 1);
                let (runs, extra) = (2 * (flags >> 3 & 1), 4 * (flags >> 2 & 1));
                (letters, width) = (number(data, at, 2), 1 + (flags & 1));
                skipped = 4 * number(data, at + 3, runs) + number(data, at + 3 + runs, extra);
                lengths.push(letters * (width + 1));
                at += 3 + runs + extra;
            }
        }
    }
    lengths
}
