//! Checks or blesses one dump.

use std::path::Path;

use nitrogx_dump::{Error, Event, Replay, gxt};

use super::find::Found;
use super::hashes::Hashes;
use super::pictures::Pictures;
use super::{Check, Failure, Goldens, Outcome};
use crate::error::invalid;

pub(super) fn check(check: &Check, Found { path, stem, has_twin }: Found) -> Outcome {
    let mut outcome = Outcome::new(path);
    let result = stem.and_then(|stem| {
        if check.bless && has_twin {
            return Err(invalid(&outcome.dump, "another dump has the same name and so the same goldens: rename one"));
        }
        let goldens = &mut *open_goldens(check, &stem)?;
        if check.bless { bless(check, goldens, &mut outcome) } else { compare(check, goldens, &mut outcome) }
    });
    if let Err(error) = result {
        outcome.note_error(&error);
    }
    find_lines(&mut outcome);
    outcome
}

fn open_goldens(check: &Check, stem: &Path) -> Result<Box<dyn Goldens>, Error> {
    if !check.hashes {
        let pictures = Pictures::open(stem, check.tolerance)?;
        if !pictures.is_empty() || !Hashes::path(stem).exists() {
            return Ok(Box::new(pictures));
        }
    }
    Ok(Box::new(Hashes::open(stem, check)?))
}

/// Replays the whole dump. It counts the frames and notes the reads, and leaves each frame to `visit`.
fn replay(
    check: &Check,
    outcome: &mut Outcome,
    mut visit: impl FnMut(u64, &mut Replay, &mut Outcome),
) -> Result<(), Error> {
    let mut replay = Replay::open(&outcome.dump, check.settings)?;
    while let Some(event) = replay.next() {
        match event? {
            Event::Frame(frame) => {
                outcome.frames += 1;
                visit(frame, &mut replay, outcome);
            }
            Event::Mismatch(read) => outcome.note(Failure::read(replay.frames(), read)),
        }
    }
    Ok(())
}

fn compare(check: &Check, goldens: &dyn Goldens, outcome: &mut Outcome) -> Result<(), Error> {
    replay(check, outcome, |frame, replay, outcome| {
        if !goldens.has(frame) {
            return outcome.note(Failure::MissingGolden { frames: frame..frame + 1 });
        }
        match goldens.compare(frame, replay.gpu().picture()) {
            Ok(Some(failure)) => outcome.note(failure),
            Ok(None) => {}
            Err(error) => outcome.note_error(&error),
        }
    })?;
    for frame in stale(goldens, outcome.frames) {
        outcome.note(Failure::MissingFrame { frames: frame..frame.saturating_add(1) });
    }
    Ok(())
}

fn bless(check: &Check, goldens: &mut dyn Goldens, outcome: &mut Outcome) -> Result<(), Error> {
    // A first pass, which draws nothing, keeps a damaged dump from changing any golden.
    replay(check, outcome, |_, _, _| {})?;
    let mut replay = Replay::open(&outcome.dump, check.settings)?;
    while let Some(frame) = replay.next_frame()? {
        let picture = replay.gpu().picture();
        if !goldens.has(frame) || !matches!(goldens.compare(frame, picture), Ok(None)) {
            goldens.write(frame, picture)?;
            outcome.written += 1;
        }
    }
    for frame in stale(goldens, replay.frames()) {
        goldens.remove(frame)?;
        outcome.removed += 1;
    }
    if outcome.written + outcome.removed == 0 {
        return Ok(());
    }
    goldens.save().inspect_err(|_| (outcome.written, outcome.removed) = (0, 0))
}

/// The goldens past the end of a dump with this many frames.
fn stale(goldens: &dyn Goldens, frames: u64) -> impl Iterator<Item = u64> + use<> {
    goldens.frames().into_iter().filter(move |&frame| frame >= frames)
}

/// Gives each failed read its line, if the dump is text.
fn find_lines(outcome: &mut Outcome) {
    let reads = outcome.failures.iter_mut().filter_map(|failure| match failure {
        Failure::Read { offset, line, .. } => Some((*offset, line)),
        _ => None,
    });
    let (offsets, lines): (Vec<_>, Vec<_>) = reads.unzip();
    if !offsets.is_empty() {
        let numbers = gxt::line_numbers(&outcome.dump, &offsets).unwrap_or_default();
        lines.into_iter().zip(numbers).for_each(|(line, number)| *line = number);
    }
}
