//! The XML files in a ZIP archive, streamed within a budget.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, BufReader, Cursor, Read};

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use crate::error::ReadError;
use crate::table::errors::{Result, unreadable};
use crate::table::grid::start_of;
use crate::table::limits::{LONGEST_CELL, MAX_UNPACKED, MAX_XML_EVENTS, past};

/// Longer text is passed over far faster than tags are, so only an eighth of it counts against the budget.
const LONG_TEXT: usize = 4096;

/// A step through an XML file. Names have no prefix.
pub(super) enum Node<'a> {
    Open(&'a str, Attributes<'a>),
    Close(&'a str),
    Text(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Attributes<'a>(&'a BytesStart<'a>);

impl<'a> Attributes<'a> {
    /// The value of each of `names`, or nothing for one that is absent.
    pub fn get<const N: usize>(self, names: [&str; N]) -> [Cow<'a, str>; N] {
        let mut values = [const { Cow::Borrowed("") }; N];
        for attribute in self.0.attributes().with_checks(false).map_while(|attribute| attribute.ok()) {
            let place = names.iter().position(|name| *name == attribute.key.local_name().as_ref());
            if let Some(place) = place.filter(|&place| values[place].is_empty()) {
                values[place] = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_default();
            }
        }
        values
    }
}

pub(super) fn is_true(value: &str) -> bool {
    matches!(value, "1" | "true")
}

/// Adds to a cell's text, up to just past the length at which the cell will cut it.
pub(super) fn append(text: &mut String, more: &str) {
    let more = if text.is_empty() { more.trim_start() } else { more };
    text.push_str(start_of(more, (LONGEST_CELL + 8).saturating_sub(text.len())));
}

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// By path in lower case, since programs differ on that.
    indices: HashMap<String, usize>,
    bytes_left: u64,
    events_left: usize,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Archive<'a>> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let paths = zip.file_names_raw().map(|path| String::from_utf8_lossy(path).to_lowercase().replace('\\', "/"));
        let indices = paths.zip(0..).collect();
        Ok(Archive { zip, indices, bytes_left: MAX_UNPACKED, events_left: MAX_XML_EVENTS })
    }

    pub fn has(&self, path: &str) -> bool {
        self.indices.contains_key(&path.to_lowercase())
    }

    /// Refuses an archive that unpacks to more than `most` bytes. The sizes that it declares may be false.
    pub fn check_unpacked(&mut self, mut most: u64, limit: &str) -> Result<()> {
        for index in 0..self.zip.len() {
            let file = self.zip.by_index(index).map_err(unreadable)?;
            let size = io::copy(&mut file.take(most + 1), &mut io::sink()).map_err(unreadable)?;
            most = most.checked_sub(size).ok_or_else(|| past(limit))?;
        }
        Ok(())
    }

    /// Shows `visit` each node of a file, for as long as it answers `true`.
    pub fn walk(&mut self, path: &str, mut visit: impl FnMut(Node) -> Result<bool>) -> Result<()> {
        let index = *self.indices.get(&path.to_lowercase()).ok_or_else(|| unreadable(()))?;
        let file = self.zip.by_index(index).map_err(unreadable)?;
        let mut reader = Reader::from_reader(BufReader::new(file.take(self.bytes_left)));
        reader.config_mut().expand_empty_elements = true;
        let (mut buffer, mut depth) = (Vec::new(), 0_usize);
        loop {
            buffer.clear();
            let event = reader.read_event_into(&mut buffer);
            self.bytes_left = reader.get_ref().get_ref().limit();
            if self.bytes_left == 0 || self.events_left == 0 {
                return Err(too_large());
            }
            self.events_left -= 1;
            let goes_on = match event.map_err(unreadable)? {
                Event::Start(tag) => {
                    depth += 1;
                    visit(Node::Open(tag.local_name().as_ref(), Attributes(&tag)))?
                }
                Event::End(tag) => {
                    depth = depth.saturating_sub(1);
                    visit(Node::Close(tag.local_name().as_ref()))?
                }
                Event::Text(text) => {
                    if text.len() > LONG_TEXT {
                        self.bytes_left += text.len() as u64 / 8 * 7;
                        reader.get_mut().get_mut().set_limit(self.bytes_left);
                    }
                    visit(Node::Text(&text))?
                }
                Event::CData(text) => visit(Node::Text(&text))?,
                Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(unreadable)? {
                    Some(letter) => visit(Node::Text(letter.encode_utf8(&mut [0; 4])))?,
                    None => visit(Node::Text(resolve_predefined_entity(&entity).ok_or_else(|| unreadable(()))?))?,
                },
                Event::Eof if depth > 0 => return Err(unreadable(())),
                Event::Eof => false,
                _ => true,
            };
            if !goes_on {
                return Ok(());
            }
        }
    }
}

fn too_large() -> ReadError {
    past("200 MiB, or 10,000,000 pieces of XML, unpacked from a workbook")
}

/// Refuses a list of styles or of parts that is longer than any program writes.
pub(super) fn check_count(count: usize) -> Result<()> {
    if count > 100_000 { Err(past("100,000 styles or parts in a workbook")) } else { Ok(()) }
}
