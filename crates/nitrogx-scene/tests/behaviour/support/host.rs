//! Two ways to run a dump: the library's player, and a plain host that shares none of its short cuts.

use nitrogx::gxd::{Event, Header, Memory, Mismatch, Parsed, Player, Reader, Record, Width};
use nitrogx::{Gpu, Scale, Settings, Timing, register};

use super::Frame;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Playback {
    pub(crate) frames: Vec<Frame>,
    pub(crate) mismatches: Vec<Mismatch>,
}

pub(crate) fn words(dump: &[u8]) -> Vec<u32> {
    bytemuck::pod_collect_to_vec(dump)
}

pub(crate) fn is_timed(dump: &[u8]) -> bool {
    Header::parse(words(&dump[..12]).try_into().unwrap()).unwrap().timed
}

pub(crate) fn at_scale(factor: usize) -> Settings {
    Settings { scale: Scale::new(factor).unwrap(), ..Settings::default() }
}

pub(crate) fn timed() -> Settings {
    Settings { timing: Timing::Timed, ..Settings::default() }
}

/// Plays a whole dump, and calls `on_frame` as each frame starts.
pub(crate) fn play_with(dump: &[u8], settings: Settings, mut on_frame: impl FnMut(&mut Gpu)) -> Vec<Mismatch> {
    let (mut player, words, mut mismatches) = (Player::new(settings), words(dump), Vec::new());
    let mut rest = &words[..];
    loop {
        match player.play(&mut rest).unwrap() {
            Event::Frame => on_frame(player.gpu()),
            Event::Mismatch(mismatch) => mismatches.push(mismatch),
            Event::Incomplete(_) => break,
        }
    }
    player.reader().finish(bytemuck::cast_slice(rest)).unwrap();
    mismatches
}

pub(crate) fn play(dump: &[u8], settings: Settings) -> Playback {
    let mut frames = Vec::new();
    let mismatches = play_with(dump, settings, |gpu| frames.push(Frame::of(gpu)));
    Playback { frames, mismatches }
}

/// A dump's records, with each burst as single writes.
pub(crate) fn records(mut words: &[u32]) -> Vec<Record<'_>> {
    let (mut reader, mut records) = (Reader::default(), Vec::new());
    while let Parsed::Record(record, _) = reader.read(&mut words).unwrap() {
        let write = |&value| Record::Write { width: Width::Word, offset: register::GXFIFO, value };
        match record {
            Record::Burst(burst) => records.extend(burst.iter().map(write)),
            _ => records.push(record),
        }
    }
    records
}

/// An emulator that makes one call for each access and gives no dirty hints.
pub(crate) struct Host {
    pub(crate) gpu: Gpu,
    pub(crate) memory: Memory,
    pub(crate) frames: Vec<Frame>,
    pub(crate) reads: Vec<u32>,
}

impl Host {
    pub(crate) fn new(settings: Settings) -> Self {
        Self { gpu: Gpu::new(settings), memory: Memory::default(), frames: Vec::new(), reads: Vec::new() }
    }

    /// A host that has run a whole dump.
    pub(crate) fn after(dump: &[u8], settings: Settings) -> Self {
        let mut host = Self::new(settings);
        host.run(&records(&words(dump)));
        host
    }

    pub(crate) fn run(&mut self, records: &[Record<'_>]) {
        for record in records {
            self.apply(record);
            while self.gpu.settings().timing == Timing::Untimed && self.gpu.stall().is_some() {
                self.blank();
            }
        }
    }

    fn apply(&mut self, record: &Record<'_>) {
        let gpu = &mut self.gpu;
        match *record {
            Record::Write { width: Width::Byte, offset, value } => gpu.write8(offset, value as u8),
            Record::Write { width: Width::Halfword, offset, value } => gpu.write16(offset, value as u16),
            Record::Write { width: Width::Word, offset, value } => gpu.write32(offset, value),
            Record::Read { width: Width::Byte, offset, .. } => self.reads.push(gpu.read8(offset).into()),
            Record::Read { width: Width::Halfword, offset, .. } => self.reads.push(gpu.read16(offset).into()),
            Record::Read { width: Width::Word, offset, .. } => self.reads.push(gpu.read32(offset)),
            Record::Memory { space, offset, bytes } => {
                self.memory.get_mut(space)[offset as usize..][..bytes.len()].copy_from_slice(bytes);
            }
            Record::Run(cycles) => gpu.run_until(gpu.now() + u64::from(cycles)),
            Record::Vblank => self.blank(),
            Record::End(_) => {}
            _ => panic!("a host has no use for {record:?}"),
        }
    }

    pub(crate) fn blank(&mut self) {
        self.gpu.vblank();
        self.gpu.start_frame(&self.memory.as_texture_memory());
        self.frames.push(Frame::of(&mut self.gpu));
    }
}
