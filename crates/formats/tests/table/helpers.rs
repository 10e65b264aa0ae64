//! Reading a table into something short to compare.

pub use landgrab_formats::table::TableOptions;
use landgrab_formats::table::{Table, read};

pub fn with(change: impl FnOnce(&mut TableOptions)) -> TableOptions {
    let mut options = TableOptions::default();
    change(&mut options);
    options
}

/// Each site as `id cost gain`, or the error.
pub fn sites_with(file: impl AsRef<[u8]>, options: &TableOptions) -> String {
    match read(file.as_ref(), options) {
        Ok(table) => {
            table.sites.iter().map(|s| format!("{} {} {}", s.id, s.cost, s.gain)).collect::<Vec<_>>().join("; ")
        }
        Err(error) => format!("error: {error}"),
    }
}

pub fn sites(file: impl AsRef<[u8]>) -> String {
    sites_with(file, &TableOptions::default())
}

#[track_caller]
pub fn table(file: impl AsRef<[u8]>) -> Table {
    read(file.as_ref(), &TableOptions::default()).unwrap()
}

/// The doubts among a table's notes, one a line.
#[track_caller]
pub fn doubts(file: impl AsRef<[u8]>) -> String {
    table(file).notes.into_iter().filter(|note| note.starts_with("check: ")).collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "expected {parts:?} in:\n{text}");
}

#[track_caller]
pub fn assert_refused(result: &str, parts: &[&str]) {
    assert!(result.starts_with("error: ") && !result.contains(" --"), "{result}");
    assert_says(result, parts);
}
