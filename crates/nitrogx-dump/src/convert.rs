//! From one file to another.

use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use nitrogx::Settings;

use crate::cut::{OPEN_END, cut};
use crate::ndsfd::Exporter;
use crate::{BUFFER_SIZE, DumpOutput, Error, Fault, Format, Input, Output, Progress, Replay, ensure_distinct};

/// Writes a dump in the [`Format`] that `output` names, and calls `report` as it goes. Either path may be `-`.
///
/// With `frames`, the output gives just those; an end of `u64::MAX` means the dump's. An `.ndsfd` holds one frame.
///
/// # Errors
/// If the input is damaged before the last frame that is wanted, lacks one, or is the output; if `.ndsfd` cannot
/// express the frame; or if the output cannot be written. An existing output is then as it was.
pub fn convert(
    input: impl AsRef<Path>,
    output: impl AsRef<Path>,
    frames: Option<Range<u64>>,
    report: impl FnMut(Progress),
) -> Result<(), Error> {
    let path = output.as_ref();
    ensure_distinct(&input, path)?;
    let input = Input::open(input)?;
    if let Some(format) = Format::from_path(path).filter(|format| format.is_one_frame()) {
        return Output::save(path, &export(input, frames.unwrap_or(0..OPEN_END), format, report)?);
    }
    let mut output = DumpOutput::create(path)?;
    match frames {
        Some(frames) => cut(Replay::new(input, Settings::default()), frames, &mut output, report)?,
        None => return copy(input, output, report),
    }
    output.finish()
}

fn copy(mut input: Input, mut output: DumpOutput, mut report: impl FnMut(Progress)) -> Result<(), Error> {
    // It is the output that checks the records, but they are the input's.
    let blame = |input: &Input, error: Error| {
        if matches!(error.fault, Fault::Record(_)) { input.error(error.fault) } else { error }
    };
    let mut buffer = vec![0; BUFFER_SIZE];
    loop {
        match input.read(&mut buffer) {
            Ok(0) => return output.finish().map_err(|error| blame(&input, error)),
            Ok(size) => output.push(&buffer[..size]).map_err(|error| blame(&input, error))?,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(input.error(error)),
        }
        report(input.progress());
    }
}

fn export(
    input: Input,
    frames: Range<u64>,
    format: Format,
    mut report: impl FnMut(Progress),
) -> Result<Vec<u8>, Error> {
    let mut exporter = Exporter::new(input);
    while exporter.replay.frames() <= frames.start {
        exporter.next_frame()?.ok_or_else(|| exporter.replay.missing(frames.start))?;
        report(exporter.replay.progress());
    }
    let bytes = exporter.encode(format);
    let has_more =
        if frames.end == OPEN_END { exporter.next_frame()?.is_some() } else { frames.end != frames.start + 1 };
    if has_more { Err(Fault::OneFrame) } else { bytes }.map_err(|fault| exporter.replay.error(fault))
}
