//! A titled table, for a terminal or for LaTeX.

use crate::table::{Align, table};
use crate::words::safe;

/// The first column holds names, and the others numbers.
pub struct Sheet {
    pub title: String,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    pub fn text(&self, width: usize) -> String {
        let sides = [Align::Left].into_iter().chain(std::iter::repeat(Align::Right));
        let columns: Vec<_> = self.headings.iter().map(String::as_str).zip(sides).collect();
        format!("{}\n{}", self.title, table(&columns, &self.rows, width))
    }

    fn latex(&self) -> String {
        let row =
            |cells: &Vec<String>| cells.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(" & ") + " \\\\\n";
        let (title, headings, numbers) =
            (escape(&self.title), row(&self.headings), "r".repeat(self.headings.len() - 1));
        let rows: String = self.rows.iter().map(row).collect();
        format!(
            "\\subsection*{{{title}}}\n\\begin{{longtable}}{{l{numbers}}}\n\\hline\n{headings}\\hline\n\\endhead\n\
             {rows}\\hline\n\\end{{longtable}}\n\n"
        )
    }
}

/// A whole document, which needs nothing beyond the smallest LaTeX installation.
pub fn latex_document(paragraphs: &[String], sheets: &[Sheet]) -> String {
    let paragraphs: String = paragraphs.iter().map(|text| format!("\\noindent {}\n\n", escape(text))).collect();
    let sheets: String = sheets.iter().map(Sheet::latex).collect();
    format!(
        "\\documentclass{{article}}\n\\usepackage[margin=2cm]{{geometry}}\n\\usepackage{{longtable}}\n\
         \\setlength{{\\tabcolsep}}{{4pt}}\n\\begin{{document}}\n\n{paragraphs}{sheets}\\end{{document}}\n"
    )
}

/// A study that was read from a file may hold any text.
fn escape(text: &str) -> String {
    let escaped = |c| match c {
        '%' | '#' | '$' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '^' | '~' => format!("\\{c}{{}}"),
        _ => c.to_string(),
    };
    safe(text).chars().map(escaped).collect()
}
