//! A check's results for browsers, CI servers and scripts.

mod html;
mod junit;
mod views;

use serde_json::json;

use crate::{Outcome, Status, Summary};

impl Summary {
    /// The results as JSON. `docs/golden-workflow.md` lists the fields.
    pub fn to_json(&self) -> String {
        let dump = |outcome: &Outcome| {
            json!({
                "dump": outcome.dump.to_string_lossy(),
                "status": outcome.status(),
                "frames": outcome.frames,
                "failures": outcome.failures,
                "errors": outcome.errors,
                "unlisted": outcome.unlisted,
                "written": outcome.written,
                "deleted": outcome.removed,
            })
        };
        let results = json!({
            "status": self.status(),
            "passed": self.count(Status::Passed),
            "failed": self.count(Status::Failed),
            "errors": self.count(Status::Error),
            "dumps": self.outcomes.iter().map(dump).collect::<Vec<_>>(),
        });
        format!("{results:#}\n")
    }
}
