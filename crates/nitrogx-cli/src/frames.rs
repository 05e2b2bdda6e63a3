//! Steps through a range of a dump's frames, and reports its reads on the way.

use std::ops::Range;

use nitrogx::gxd::Mismatch;
use nitrogx::{Gpu, Picture};
use nitrogx_dump::{Error, Event, Fault, OPEN_END, Replay};
use nitrogx_golden::Status;

use crate::terminal::{self, Progress};

/// How many mismatched reads are printed. The rest are counted.
const MAX_PRINTED: u64 = 20;

pub(crate) struct Frames {
    replay: Replay,
    range: Range<u64>,
    progress: Progress,
    mismatches: u64,
    /// What ended the frames early. It waits until those before it have been written.
    error: Option<Error>,
}

impl Frames {
    pub(crate) fn new(replay: Replay, range: Range<u64>) -> Self {
        Self { replay, range, progress: Progress::new("frames"), mismatches: 0, error: None }
    }

    /// Plays to the next frame in the range, and answers its number. Nothing is drawn yet.
    pub(crate) fn advance(&mut self) -> Option<u64> {
        while self.replay.frames() < self.range.end {
            match self.replay.next()? {
                Ok(Event::Frame(number)) => {
                    let file = self.replay.progress();
                    self.progress.set(number + 1, file.read, file.total);
                    if number >= self.range.start {
                        return Some(number);
                    }
                }
                Ok(Event::Mismatch(mismatch)) => self.note_mismatch(mismatch),
                Err(error) => self.error = Some(error),
            }
        }
        None
    }

    pub(crate) fn gpu(&mut self) -> &mut Gpu {
        self.replay.gpu()
    }

    /// Draws the current frame.
    pub(crate) fn picture(&mut self) -> &Picture {
        self.replay.gpu().picture()
    }

    /// How many frames of the range have been reached.
    pub(crate) fn count(&self) -> u64 {
        self.replay.frames().saturating_sub(self.range.start)
    }

    fn note_mismatch(&mut self, mismatch: Mismatch) {
        self.mismatches += 1;
        if self.mismatches <= MAX_PRINTED {
            terminal::note(format_args!("mismatch in frame {}: {mismatch}", self.replay.frames()));
        }
    }

    /// The verdict, once [`advance`](Self::advance) has given every frame.
    pub(crate) fn finish(self) -> Result<Status, Error> {
        if self.mismatches > MAX_PRINTED {
            terminal::note(format_args!("and {} more mismatched reads", self.mismatches - MAX_PRINTED));
        }
        if let Some(error) = self.error {
            return Err(error);
        }
        let (Range { start, end }, count) = (self.range, self.replay.frames());
        let last_named = if end == OPEN_END { (start > 0).then_some(start) } else { Some(end - 1) };
        match last_named {
            Some(frame) if frame >= count => Err(self.replay.error(Fault::NoSuchFrame { frame, count })),
            _ => Ok(if self.mismatches == 0 { Status::Passed } else { Status::Failed }),
        }
    }
}
