//! What checking a folder found, as text.

use std::fmt;

use super::{Check, Failure, Outcome, Status};
use crate::{Difference, Mismatch};

/// How many of a dump's failures, and how many of its errors, the text shows.
const MAX_PRINTED: usize = 5;

/// What checking a folder found. It displays as `nitrogx check` prints it.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(crate) check: Check,
    /// One for each dump, in the order of their names.
    pub outcomes: Vec<Outcome>,
}

impl Summary {
    /// The worst verdict on any dump.
    pub fn status(&self) -> Status {
        self.outcomes.iter().map(Outcome::status).max().unwrap_or(Status::Passed)
    }

    pub(crate) fn count(&self, status: Status) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.status() == status).count()
    }

    /// The last line of the text.
    pub(crate) fn totals(&self) -> String {
        let sum = |count: fn(&Outcome) -> u64| self.outcomes.iter().map(count).sum();
        let [passed, failed, errors] = [Status::Passed, Status::Failed, Status::Error].map(|status| self.count(status));
        let (dumps, frames) = (counted(self.outcomes.len() as u64, "dump"), counted(sum(|dump| dump.frames), "frame"));
        let verdicts = format!("{dumps}, {frames}: {passed} passed, {failed} failed, {errors} could not be checked");
        if !self.check.bless {
            return verdicts;
        }
        format!("{verdicts}; {}", changes(sum(|dump| dump.written), sum(|dump| dump.removed)))
    }

    /// The shell command that looks into a failure, if `inspect` can.
    pub(crate) fn next_command(&self, outcome: &Outcome, failure: &Failure) -> Option<String> {
        let (frame, scale) = (failure.drawn_frame()?, self.check.settings.scale.factor());
        let option = match *failure {
            Failure::Picture { mismatch: Mismatch::Pixels(Difference { x, y, .. }), .. } => {
                format!("--pixel {},{}", x / scale, y / scale)
            }
            _ => format!("--out frame-{frame}"),
        };
        let dump = outcome.dump.to_string_lossy();
        Some(format!("nitrogx inspect {} --frame {frame} {option}", shlex::try_quote(&dump).ok()?))
    }

    /// A line for each of a dump's first errors and failures, `most` of each, and for the commands to run next.
    pub(crate) fn details(&self, outcome: &Outcome, most: usize) -> Vec<String> {
        let mut lines: Vec<_> = outcome.errors.iter().take(most).cloned().collect();
        for failure in outcome.failures.iter().take(most) {
            lines.push(failure.to_string());
            lines.extend(self.next_command(outcome, failure).map(|command| format!("  {command}")));
        }
        let more = outcome.beyond(most);
        lines.extend((more > 0).then(|| format!("and {more} more")));
        lines
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for outcome in &self.outcomes {
            let dump = outcome.dump.display();
            if outcome.written + outcome.removed > 0 {
                writeln!(out, "BLESSED {dump}: {}", changes(outcome.written, outcome.removed))?;
            }
            match outcome.status() {
                Status::Passed => {}
                Status::Failed => writeln!(out, "FAILED {dump}")?,
                Status::Error => writeln!(out, "ERROR {dump}")?,
            }
            self.details(outcome, MAX_PRINTED).iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        }
        writeln!(out, "{}", self.totals())
    }
}

fn changes(written: u64, removed: u64) -> String {
    format!("{} written, {removed} deleted", counted(written, "golden"))
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
