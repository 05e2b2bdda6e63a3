//! Replays dumps against their goldens.

mod dump;
mod find;
mod hashes;
mod outcome;
mod pictures;
mod summary;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use nitrogx::{Picture, Settings};
use nitrogx_dump::Error;
use rayon::prelude::*;

pub use self::find::Shard;
pub use self::outcome::{Failure, Outcome, Status};
pub use self::summary::Summary;
use crate::Tolerance;

/// Replays every dump under `path`, or the one dump that it names, against the goldens beside it.
///
/// # Panics
/// Unless there are dumps and all of them pass, with the text that `nitrogx check` prints.
#[track_caller]
pub fn assert_goldens(path: impl AsRef<Path>) {
    match Check::default().run(path) {
        Ok(summary) => assert!(summary.status() == Status::Passed, "\n{summary}"),
        Err(error) => panic!("{error}"),
    }
}

/// How to check dumps. The goldens of `NAME.gxd` are `NAME/0000.png` and so on, or else the lines of `NAME.hashes`.
///
/// ```no_run
/// use nitrogx_golden::{Check, Status, Tolerance};
///
/// let check = Check { tolerance: Tolerance { channel: 1, pixels: 0 }, ..Check::default() };
/// let summary = check.run("tests/dumps")?;
/// assert!(summary.status() == Status::Passed, "{summary}");
/// # Ok::<(), nitrogx_golden::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Check {
    /// The scale and the vector level to draw at.
    pub settings: Settings,
    /// How far a frame may be from its picture. Hashes are always exact.
    pub tolerance: Tolerance,
    /// Make the goldens agree with the frames, in place of failing.
    pub bless: bool,
    /// Use `NAME.hashes` even for a dump that has pictures, or has no goldens yet.
    pub hashes: bool,
    /// Which of the dumps to take.
    pub shard: Shard,
}

impl Check {
    /// Checks every dump under `path`, or the one dump that it names, on rayon's threads.
    ///
    /// # Errors
    /// If `path` cannot be read, or has no dumps. A faulty dump or golden is an [`Outcome`], and stops no other.
    pub fn run(&self, path: impl AsRef<Path>) -> Result<Summary, Error> {
        self.run_with_progress(path, |_, _| {})
    }

    /// [`run`](Self::run), which tells `progress` how many dumps are done, and out of how many.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_progress(
        &self,
        path: impl AsRef<Path>,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<Summary, Error> {
        let dumps = self.shard.select(find::dumps(path.as_ref())?);
        let (done, total) = (AtomicUsize::new(0), dumps.len());
        let outcomes = dumps.into_par_iter().with_max_len(1).map(|found| {
            let outcome = dump::check(self, found);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
            outcome
        });
        Ok(Summary { check: *self, outcomes: outcomes.collect() })
    }
}

/// One dump's goldens, however they are stored.
trait Goldens {
    /// The numbers of the frames that have one, in order.
    fn frames(&self) -> Vec<u64>;

    fn has(&self, frame: u64) -> bool;

    /// How a frame that has a golden differs from it.
    fn compare(&self, frame: u64, picture: &Picture) -> Result<Option<Failure>, Error>;

    fn write(&mut self, frame: u64, picture: &Picture) -> Result<(), Error>;

    fn remove(&mut self, frame: u64) -> Result<(), Error>;

    /// Carries out any writes and removals that have been put off.
    fn save(&self) -> Result<(), Error> {
        Ok(())
    }
}
