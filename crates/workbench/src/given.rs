//! The scenario that the server was started with: the one file outside its folder that it touches.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use axum::http::StatusCode;
use landgrab_api::{Draft, Format, LoadOptions, Source, example, export};
use serde::Serialize;

use crate::refusal::{Refusal, Result};
use crate::revision::{check, contents, replace, revision};

/// A scenario, a table or an example to open with.
#[derive(Clone, Debug)]
pub struct Given {
    source: Source,
    options: LoadOptions,
}

#[derive(Serialize)]
pub(crate) struct Described {
    /// That of its work, which is the same on each run with this source and these options.
    id: String,
    name: String,
    options: LoadOptions,
    can_save: bool,
}

impl Given {
    /// A [`Source::Path`] is watched for changes. If it is a scenario file, the user can save to it.
    pub fn new(source: Source, options: LoadOptions) -> Given {
        let source = match source {
            Source::Path(path) => Source::Path(std::path::absolute(&path).unwrap_or(path)),
            other => other,
        };
        Given { source, options }
    }

    pub(crate) fn describe(&self) -> Described {
        let name = match &self.source {
            Source::Path(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Source::Bytes { name, .. } => name.clone(),
            Source::Example(name) => format!("{name}.toml"),
            _ => "scenario.toml".into(),
        };
        let identity = match &self.source {
            Source::Path(path) => path.canonicalize().unwrap_or(path.clone()).into_os_string().into_encoded_bytes(),
            other => serde_json::to_vec(other).unwrap_or_default(),
        };
        let id = revision(&[identity, set_options(&self.options).to_string().into()].concat()).replace('"', "");
        Described { id, name, options: self.options.clone(), can_save: self.writable().is_some() }
    }

    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        Ok(match &self.source {
            Source::Path(path) => match Source::read(&path.to_string_lossy(), File::open(path))? {
                Source::Bytes { bytes, .. } => bytes,
                _ => unreachable!("a file is read as bytes"),
            },
            Source::Bytes { bytes, .. } => bytes.clone(),
            Source::Text(text) => text.clone().into(),
            Source::Example(name) => example(name, Format::Toml)?.text.into(),
            other => export(other, Format::Toml)?.text.into(),
        })
    }

    /// A table is never written. Nor is a file that the draft is some turns ahead of.
    fn writable(&self) -> Option<(&Path, Format)> {
        let Source::Path(path) = &self.source else { return None };
        let format = match path.extension()?.to_str()?.to_lowercase().as_str() {
            "toml" => Format::Toml,
            "json" => Format::Json,
            _ => return None,
        };
        self.options.after.is_none().then_some((path, format))
    }

    /// Gives the new revision, and the backup if one was made.
    pub(crate) fn save(&self, draft: Draft, expected: Option<&str>) -> Result<(String, Option<PathBuf>)> {
        let (path, format) = self.writable().ok_or_else(|| {
            Refusal::new(
                StatusCode::FORBIDDEN,
                "only a TOML or JSON scenario is saved in place",
                "download the scenario",
            )
        })?;
        // A link stays a link.
        let path = &path.canonicalize().unwrap_or(path.into());
        let failed = |error: io::Error| Refusal::of_file(format!("write {}", path.display()), error);
        let (text, old) = (export(&Source::Draft(draft.into()), format)?.text, contents(path)?);
        check(old.as_deref(), expected)?;
        if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
            return Err(failed(io::ErrorKind::PermissionDenied.into()));
        }
        // What landgrab would not have written itself has comments, or a layout, that the draft has not kept.
        let is_ours =
            |old: &Vec<u8>| export(&Source::bytes("-", &old[..]), format).is_ok_and(|it| it.text.as_bytes() == old);
        let backup = old.filter(|old| !is_ours(old)).map(|old| back_up(path, &old)).transpose().map_err(failed)?;
        Ok((replace(path, text.as_bytes())?, backup))
    }
}

/// The options that are not at their defaults, so that an option which a later release adds changes no id.
fn set_options(options: &LoadOptions) -> serde_json::Value {
    fn changed(value: serde_json::Value, default: &serde_json::Value) -> serde_json::Value {
        let serde_json::Value::Object(fields) = value else { return value };
        let fields = fields.into_iter().filter(|(key, value)| *value != default[key]);
        fields.map(|(key, value)| (changed(value, &default[&key]), key)).map(|(value, key)| (key, value)).collect()
    }
    changed(serde_json::json!(options), &serde_json::json!(LoadOptions::default()))
}

/// Writes `bytes` beside `path`, under a name that no file has.
fn back_up(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let named = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".bak".into() } else { format!(".bak{number}") });
        PathBuf::from(name)
    };
    let backup = (1..).map(named).find(|name| name.symlink_metadata().is_err()).expect("the numbers do not run out");
    let mut file = File::create_new(&backup)?;
    file.set_permissions(path.metadata()?.permissions())?;
    file.write_all(bytes).map(|()| backup)
}
