//! The report: one page that needs no other file.

use std::path::Path;

use askama::Template;

use super::views::{Photographer, Views};
use crate::{Failure, Outcome, Status, Summary};

// These keep the page small enough for a browser when thousands of frames fail.
const MAX_DUMPS: usize = 2000;
const MAX_FAILURES: usize = 4000;
const MAX_PICTURED_FAILURES: usize = 100;
const MAX_PICTURE_BYTES: usize = 16 << 20;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    totals: String,
    scale: usize,
    dumps: Vec<Dump<'a>>,
    dumps_left_out: usize,
    has_unpictured_frames: bool,
}

struct Dump<'a> {
    path: &'a Path,
    errors: Vec<&'a String>,
    failures: Vec<Entry<'a>>,
    more: u64,
}

struct Entry<'a> {
    failure: &'a Failure,
    command: Option<String>,
    views: Option<Views>,
}

impl Summary {
    /// One self-contained web page, which shows each failed frame beside its golden.
    ///
    /// This replays the failed dumps again for their pictures. When many frames fail, each dump's first get them.
    pub fn to_html(&self) -> String {
        let faulty: Vec<_> = self.outcomes.iter().filter(|outcome| outcome.status() != Status::Passed).collect();
        let share = (MAX_FAILURES / faulty.len().max(1)).max(1);
        let mut dumps: Vec<_> = faulty.iter().take(MAX_DUMPS).map(|outcome| self.list(outcome, share)).collect();
        self.add_pictures(&mut dumps);

        let mut entries = dumps.iter().flat_map(|dump| &dump.failures);
        let has_unpictured_frames = entries.any(|entry| entry.command.is_some() && entry.views.is_none());
        let (scale, dumps_left_out) = (self.check.settings.scale.factor(), faulty.len() - dumps.len());
        Page { totals: self.totals(), scale, dumps, dumps_left_out, has_unpictured_frames }.to_string()
    }

    /// Each dump that has a failed frame gets an equal share of the room, and at least one frame while any is left.
    fn add_pictures(&self, dumps: &mut [Dump<'_>]) {
        let is_drawn = |entry: &Entry<'_>| entry.failure.drawn_frame().is_some();
        let sharers = dumps.iter_mut().filter(|dump| dump.failures.iter().any(is_drawn));
        let sharers: Vec<_> = sharers.take(MAX_PICTURED_FAILURES).collect();
        let (count, mut bytes) = (sharers.len(), 0);
        for dump in sharers {
            let mut photographer = Photographer::new(&self.check, dump.path);
            let limit = MAX_PICTURE_BYTES.min(bytes + MAX_PICTURE_BYTES / count);
            for entry in dump.failures.iter_mut().filter(|entry| is_drawn(entry)).take(MAX_PICTURED_FAILURES / count) {
                if bytes < limit {
                    entry.views = photographer.views(entry.failure);
                    bytes += entry.views.as_ref().map_or(0, Views::bytes);
                }
            }
        }
    }

    fn list<'a>(&self, outcome: &'a Outcome, most: usize) -> Dump<'a> {
        let entry = |failure| Entry { failure, command: self.next_command(outcome, failure), views: None };
        Dump {
            path: &outcome.dump,
            errors: outcome.errors.iter().take(most).collect(),
            failures: outcome.failures.iter().take(most).map(entry).collect(),
            more: outcome.beyond(most),
        }
    }
}
