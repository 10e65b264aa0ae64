//! What ties the places where a site is shown, so that a page with a script can mark them all.

use std::fmt;

use askama::filters::{Escaper, Html, HtmlSafe};

/// It prints as the attribute `data-sites`, which holds ids in JSON; or as nothing, on a page with no script.
#[derive(Default)]
pub struct Link(Option<String>);

impl Link {
    pub fn to(ids: &[String]) -> Link {
        Link(serde_json::to_string(ids).ok())
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(ids) = &self.0 else { return Ok(()) };
        f.write_str(" data-sites=\"")?;
        Html.write_escaped_str(&mut *f, ids)?;
        f.write_str("\"")
    }
}

impl HtmlSafe for Link {}
