//! Keys that each take several values: `us.cash=20M,25M`.

use landgrab_formats::{ReadError, Setting};

use crate::answers::compared::Varied;
use crate::error::{Error, Result};
use crate::settings::Settings;

/// For each key, a setting for each of its values.
pub struct Sweep(Vec<Vec<Setting>>);

impl Sweep {
    pub fn read(texts: &[String]) -> Result<Sweep> {
        let mut keys = Vec::<Vec<Setting>>::new();
        for text in texts {
            let values = values(text, &keys).map_err(|error| Error::from(error).within("`vary`"))?;
            keys.push(values);
        }
        Ok(Sweep(keys))
    }

    /// How many choices there are.
    pub fn size(&self) -> usize {
        self.0.iter().map(Vec::len).fold(1, usize::saturating_mul)
    }

    /// Every choice of one value for each key. The last key varies fastest.
    pub fn choices(&self) -> Vec<Settings> {
        let extend = |choices: Vec<Vec<Setting>>, values: &Vec<Setting>| {
            let with = |choice: &Vec<Setting>, value: &Setting| choice.iter().chain([value]).cloned().collect();
            choices.iter().flat_map(|choice| values.iter().map(move |value| with(choice, value))).collect()
        };
        self.0.iter().fold(vec![Vec::new()], extend).into_iter().map(|list| Settings { option: "vary", list }).collect()
    }

    pub fn varied(&self) -> Vec<Varied> {
        let values = |settings: &[Setting]| settings.iter().map(|setting| setting.value().to_owned()).collect();
        self.0.iter().map(|settings| Varied { path: settings[0].path().into(), values: values(settings) }).collect()
    }
}

fn values(text: &str, earlier: &[Vec<Setting>]) -> Result<Vec<Setting>, ReadError> {
    let (whole, text) = (Setting::read(text)?, text.trim());
    if earlier.iter().any(|settings| settings[0].has_path_of(&whole)) {
        let error = ReadError::at(text, 0..whole.path().len(), "this key is varied twice");
        return Err(error.with_help("give all its values in one list"));
    }
    let list = &text[text.len() - whole.value().len()..];
    let separator = if list.contains(';') { ';' } else { ',' };
    let values = list.strip_suffix(separator).unwrap_or(list).split(separator).collect::<Vec<_>>();
    // Nobody means `000` or `050` as a value, so `1,500,000` is no list.
    let is_thousands = |value: &&str| matches!(value.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9', ..]);
    if let Some(group) = values.iter().copied().skip(1).find(is_thousands).filter(|_| separator == ',') {
        let error = ReadError::at_part(text, group, "a comma here may mark thousands, or part two values");
        return Err(error.with_help("write amounts as 1500000 or 1.5M, or part the values with semicolons"));
    }
    values.iter().map(|value| Setting::read(&format!("{}={}", whole.path(), value.trim()))).collect()
}
