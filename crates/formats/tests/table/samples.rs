//! Small workbooks, written out as XML.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

fn archive(files: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(path, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// An XLSX file with these sheets. Style N has the Nth of `formats`, from 1.
pub fn xlsx(sheets: &[&str], formats: &[&str], strings: &[&str]) -> Vec<u8> {
    let each = |count: usize, write: &dyn Fn(usize) -> String| (1..=count).map(write).collect::<String>();
    let link = |name: &str, kind: &str| format!("<Relationship Id='{name}' Type='a/{kind}' Target='{name}.xml'/>");
    let links =
        each(sheets.len(), &|n| link(&n.to_string(), "worksheet")) + &link("s", "styles") + &link("t", "sharedStrings");
    let list = each(sheets.len(), &|n| format!("<sheet name='S{n}' r:id='{n}'/>"));
    let codes = each(formats.len(), &|n| format!("<numFmt numFmtId='{}' formatCode='{}'/>", 200 + n, formats[n - 1]));
    let styles = each(formats.len(), &|n| format!("<xf numFmtId='{}'/>", 200 + n));
    let strings = each(strings.len(), &|n| format!("<si><t>{}</t></si>", strings[n - 1]));
    let mut files = vec![
        ("xl/_rels/workbook.xml.rels".to_owned(), format!("<Relationships>{links}</Relationships>")),
        ("xl/workbook.xml".to_owned(), format!("<workbook><sheets>{list}</sheets></workbook>")),
        ("xl/s.xml".to_owned(), format!("<styleSheet>{codes}<cellXfs><xf/>{styles}</cellXfs></styleSheet>")),
        ("xl/t.xml".to_owned(), format!("<sst>{strings}</sst>")),
    ];
    files.extend(
        sheets.iter().zip(1..).map(|(xml, n)| (format!("xl/{n}.xml"), format!("<worksheet>{xml}</worksheet>"))),
    );
    archive(&files)
}

/// Rows of XLSX from lines of cells with `|` between them. A cell is a number, text, or XML.
pub fn xlsx_rows(lines: &str) -> String {
    let cell = |text: &str| match text.parse::<f64>() {
        _ if text.starts_with('<') => text.to_owned(),
        Ok(_) => format!("<c><v>{text}</v></c>"),
        Err(_) => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    lines.lines().map(|line| format!("<row>{}</row>", line.split('|').map(cell).collect::<String>())).collect()
}

/// An ODS file with these styles and tables.
pub fn ods(styles: &str, tables: &[&str]) -> Vec<u8> {
    let table = |(xml, n): (&&str, usize)| format!("<t:table t:name='S{n}' t:style-name='ta{n}'>{xml}</t:table>");
    let tables = tables.iter().zip(1..).map(table).collect::<String>();
    let content =
        format!("<o:document><o:automatic-styles>{styles}</o:automatic-styles><o:body>{tables}</o:body></o:document>");
    archive(&[("content.xml".to_owned(), content)])
}

/// Like [`xlsx_rows`].
pub fn ods_rows(lines: &str) -> String {
    let cell = |text: &str| match text.parse::<f64>() {
        _ if text.starts_with('<') => text.to_owned(),
        Ok(_) => format!("<t:table-cell o:value-type='float' o:value='{text}'/>"),
        Err(_) => format!("<t:table-cell><x:p>{text}</x:p></t:table-cell>"),
    };
    let row = |line: &str| format!("<t:table-row>{}</t:table-row>", line.split('|').map(cell).collect::<String>());
    lines.lines().map(row).collect()
}
