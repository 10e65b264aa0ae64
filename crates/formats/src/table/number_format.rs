//! What a workbook's number format says about the number under it.

use super::unit::Unit;

/// The meaning of a format, without its looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct NumberFormat {
    /// What is shown beside the digits, such as the `$` and `k` of `$60k`.
    pub unit: Unit,
    /// The power of ten that the number is divided by to be shown: 3 for `#,##0,`.
    pub shift: u32,
    /// Whether 0.072 is shown as 7.2%.
    pub is_percentage: bool,
    pub is_date: bool,
}

impl NumberFormat {
    /// A format that shows `literals` around the digits.
    pub fn showing(literals: &str) -> NumberFormat {
        NumberFormat { unit: Unit::split(literals).0, ..NumberFormat::default() }
    }

    /// One of Excel's numbered formats. Its currencies are those of whoever opens the file, and say nothing.
    pub fn built_in(id: u32) -> NumberFormat {
        match id {
            9 | 10 => NumberFormat { is_percentage: true, ..NumberFormat::showing("%") },
            _ => NumberFormat { is_date: matches!(id, 14..=22 | 27..=36 | 45..=47 | 50..=58), ..Default::default() },
        }
    }

    /// The format that an Excel code such as `[$€-40A] #,##0,"k"` gives a positive number. Where the code
    /// has conditions, the first section stands for all: each shows the same stored number.
    pub fn from_code(code: &str) -> NumberFormat {
        let (mut literals, mut pattern) = (String::new(), String::new());
        let code = code.replace("General", "0").replace("GENERAL", "0");
        let mut letters = code.chars();
        while let Some(letter) = letters.next() {
            match letter {
                ';' => break,
                '"' => literals.extend(letters.by_ref().take_while(|&next| next != '"')),
                '\\' => literals.extend(letters.next()),
                // The next character is only padding.
                '_' | '*' => drop(letters.next()),
                '[' => {
                    let inside = letters.by_ref().take_while(|&next| next != ']').collect::<String>();
                    let currency = inside.strip_prefix('$').and_then(|rest| rest.split('-').next());
                    literals.extend([" ", currency.unwrap_or_default(), " "]);
                }
                '0' | '#' | '?' | '.' | ',' => {
                    pattern.push(letter);
                    literals.push(' ');
                }
                _ => {
                    pattern.extend("%dmyhsDMYHS".contains(letter).then_some(letter));
                    literals.push(letter);
                }
            }
        }
        let is_date = pattern.contains(char::is_alphabetic) && !pattern.contains('#') && !pattern.starts_with('0');
        let scaling = |digits: &str| digits.len() - digits.trim_end_matches(',').len();
        let commas =
            pattern.trim_end_matches(|letter| !"0#?.,".contains(letter)).split('.').map(scaling).sum::<usize>();
        let shift = 3 * commas.min(4) as u32;
        NumberFormat { shift, is_percentage: pattern.contains('%'), is_date, ..NumberFormat::showing(&literals) }
    }
}
