//! XLSX, XLS and ODS.
//!
//! XLSX and ODS are streamed from their XML, since calamine gives neither hidden rows nor the formats of
//! ODS, and cannot be stopped partway through a file that unpacks to gigabytes. It reads the binary kinds.

mod archive;
mod biff;
mod binary;
mod choice;
mod guard;
mod ods;
mod ods_styles;
mod source;
mod xlsx;
mod xlsx_parts;

use self::archive::Archive;
use self::source::{Extent, Workbook};
use super::errors::{Result, error, unreadable};
use super::grid::Sheet;
use super::notes::Notes;
use super::options::TableOptions;

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Whether the bytes begin as a ZIP archive (XLSX, ODS) or a compound file (XLS) does.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// The sheet of sites, and what to add to the cure of any error in it.
pub(super) fn read(bytes: &[u8], options: &TableOptions, notes: &mut Notes) -> Result<(Sheet, String)> {
    if options.encoding.is_some() {
        return Err(error("this is a workbook, which knows its own encoding", "leave out `encoding`"));
    }
    choice::sheet(open(bytes)?.as_mut(), options, notes)
}

/// The names of its sheets, in order.
pub(super) fn sheet_names(bytes: &[u8]) -> Result<Vec<String>> {
    Ok(open(bytes)?.sheets(Extent::Names)?.into_iter().filter_map(|sheet| sheet.name).collect())
}

fn open(bytes: &[u8]) -> Result<Box<dyn Workbook + '_>> {
    if bytes.starts_with(COMPOUND_FILE) {
        return Ok(Box::new(binary::Xls::open(bytes)?));
    }
    let archive = Archive::open(bytes)?;
    if archive.has("content.xml") {
        Ok(Box::new(ods::Ods::open(archive)?))
    } else if archive.has("xl/workbook.bin") {
        Ok(Box::new(binary::Xlsb::open(archive, bytes)?))
    } else if archive.has("_rels/.rels") || archive.has("xl/workbook.xml") {
        Ok(Box::new(xlsx::Xlsx::open(archive)?))
    } else {
        Err(unreadable(()))
    }
}
