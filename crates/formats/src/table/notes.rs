//! What was doubted, left out and decided while a table was read.

/// Sentences for the user, by how much they matter. All but the remarks stay with the scenario, so they
/// name no option and make sense without the table at hand.
#[derive(Debug, Default)]
pub(super) struct Notes {
    doubts: Vec<String>,
    omissions: Vec<String>,
    decisions: Vec<String>,
    remarks: Vec<String>,
}

impl Notes {
    /// Something that was read as it stands, and may be wrong.
    pub fn doubt(&mut self, note: impl AsRef<str>) {
        self.doubts.push(format!("check: {}", note.as_ref()));
    }

    /// Rows that are not in the scenario.
    pub fn omission(&mut self, what: impl AsRef<str>) {
        self.omissions.push(format!("left out {}", what.as_ref()));
    }

    /// A choice that shapes the game.
    pub fn decision(&mut self, note: impl Into<String>) {
        self.decisions.push(note.into());
    }

    /// Mechanics, such as the separator.
    pub fn remark(&mut self, note: impl Into<String>) {
        self.remarks.push(note.into());
    }

    /// The notes to keep, doubts first; and the remarks.
    pub fn finish(self) -> (Vec<String>, Vec<String>) {
        ([self.doubts, self.omissions, self.decisions].concat(), self.remarks)
    }
}
