//! Cuts a dump down to some of its frames.

use std::mem;
use std::ops::Range;

use nitrogx::gxd::{Parsed, Reader, Record, Writer};

use crate::{DumpOutput, Error, Fault, Progress, Replay};

/// The end of a range of frames that runs to the end of the dump.
pub const OPEN_END: u64 = u64::MAX;

/// Copies records as they are played.
struct Copier<'a> {
    reader: Reader,
    /// Made once the header is known.
    writer: Option<Writer>,
    /// How many words of the first record, a burst, the saved state has had.
    skipped: usize,
    output: &'a mut DumpOutput,
}

impl Copier<'_> {
    fn writer(&mut self) -> &mut Writer {
        self.writer.get_or_insert_with(|| Writer::new(self.reader.header().unwrap_or_default()))
    }

    /// Takes whole records, which the player has checked.
    fn copy(&mut self, mut words: &[u32]) -> Result<(), Error> {
        while let Ok(Parsed::Record(record, _)) = self.reader.read(&mut words) {
            self.record(record);
        }
        self.writer.as_mut().map_or(Ok(()), |writer| self.output.push(&writer.take()))
    }

    fn record(&mut self, record: Record<'_>) {
        let skipped = mem::take(&mut self.skipped);
        match record {
            Record::Burst(words) => self.writer().record(&Record::Burst(&words[skipped..])),
            Record::End(_) => {}
            record => self.writer().record(&record),
        }
    }

    /// Ends the dump. If a stall gave the last frame inside a burst, that goes in as far as it was played.
    fn finish(mut self, replay: &mut Replay) -> Result<(), Error> {
        let played = replay.player().burst_progress();
        if played != 0
            && let Ok(Parsed::Record(Record::Burst(words), _)) = Record::parse(replay.unplayed())
        {
            self.record(Record::Burst(&words[..played]));
        }
        let tail = self.writer().clone().finish();
        self.output.push(&tail)
    }
}

/// Writes a dump that gives these frames and no others.
pub(crate) fn cut(
    mut replay: Replay,
    frames: Range<u64>,
    output: &mut DumpOutput,
    mut report: impl FnMut(Progress),
) -> Result<(), Error> {
    while replay.frames() < frames.start {
        replay.next_frame()?.ok_or_else(|| replay.missing(frames.start))?;
        report(replay.progress());
    }
    let player = replay.player();
    let mut copier = Copier { reader: player.reader().clone(), writer: None, skipped: player.burst_progress(), output };
    if frames.start != 0 {
        player.write_resumption(copier.writer());
    }
    for frame in frames.clone() {
        let mut written = Ok(());
        let next = replay
            .next_frame_with(|words| written = mem::replace(&mut written, Ok(())).and_then(|()| copier.copy(words)))?;
        written?;
        report(replay.progress());
        match next {
            None if frames.end == OPEN_END && frame != frames.start => break,
            None => return Err(replay.missing(frame)),
            Some(_) => {}
        }
    }
    let is_timed = replay.player().reader().header().is_some_and(|header| header.timed);
    if !is_timed && replay.gpu().stall().is_some() {
        return Err(replay.error(Fault::Inseparable(frames.end)));
    }
    copier.finish(&mut replay)
}
