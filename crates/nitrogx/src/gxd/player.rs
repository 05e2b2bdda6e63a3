//! Replays a dump.

use alloc::boxed::Box;
use alloc::vec;
use core::fmt;

use nitrogx_geometry::{Collector, Source};
use nitrogx_render::TextureMemory;
use nitrogx_types::{Opcode, Space, register};

use super::record::{op, tag};
use super::{Cause, Error, Parsed, Reader, Record, Width, Writer};
use crate::debug::Trace;
use crate::{Gpu, Settings, Timing};

/// Texture and palette memory, as a dump's records have filled it.
#[derive(Clone)]
pub struct Memory([Box<[u8]>; 2]);

impl Default for Memory {
    fn default() -> Self {
        Self([Space::Texture, Space::Palette].map(|space| vec![0; space.size()].into_boxed_slice()))
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Memory")
    }
}

impl Memory {
    /// One whole memory.
    pub fn get(&self, space: Space) -> &[u8] {
        &self.0[space as usize]
    }

    /// One whole memory, to write.
    pub fn get_mut(&mut self, space: Space) -> &mut [u8] {
        &mut self.0[space as usize]
    }

    /// Both, for [`Gpu::start_frame`].
    pub fn as_texture_memory(&self) -> TextureMemory<'_> {
        TextureMemory::from_flat(self.get(Space::Texture), self.get(Space::Palette))
    }
}

/// A read that did not give what the dump expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "at byte {offset}: register {register:#05x} reads {actual:#x}, and the dump expects {expected:#x} (mask {mask:#x})"
)]
pub struct Mismatch {
    /// Where the record starts, in the uncompressed dump.
    pub offset: u64,
    /// The register's offset.
    pub register: u32,
    /// What the dump expects, in the bits of `mask`.
    pub expected: u32,
    /// What was read, in the bits of `mask`.
    pub actual: u32,
    /// The bits that were checked.
    pub mask: u32,
}

/// Why [`Player::play`] came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A frame has started. It is drawn if [`Gpu::picture`] asks for it.
    Frame,
    /// A read differs. Replay can go on.
    Mismatch(Mismatch),
    /// The words hold no whole record: the next fills at least this many. At the end of the input, call
    /// [`Reader::finish`].
    Incomplete(usize),
}

/// Replays a dump that arrives in pieces.
///
/// ```
/// use nitrogx::Settings;
/// use nitrogx::gxd::{Event, Header, Player, Record, Writer};
///
/// let mut dump = Writer::new(Header::default());
/// dump.record(&Record::Vblank);
/// let words: Vec<u32> = dump.finish().as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
///
/// let (mut player, mut rest) = (Player::new(Settings::default()), &words[..]);
/// assert_eq!(player.play(&mut rest)?, Event::Frame);
/// assert_eq!(player.gpu().picture().height(), 192);
/// assert_eq!(player.play(&mut rest)?, Event::Incomplete(1));
/// player.reader().finish(&[])?;
/// # Ok::<(), nitrogx::gxd::Error>(())
/// ```
#[derive(Debug)]
pub struct Player {
    gpu: Gpu,
    memory: Memory,
    reader: Reader,
    /// How many words of the next record, a burst, went in before a stall gave a frame.
    burst_progress: usize,
}

/// The dump's next records, for as long as they are writes to command ports.
struct PortWrites<'a>(&'a [[u32; 2]]);

impl Source for PortWrites<'_> {
    #[inline(always)]
    fn opcode(&mut self) -> Option<Opcode> {
        Opcode::from_port(self.0.first()?[0].wrapping_sub(tag(op::WRITE_32, 0)))
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self, collector: &mut Collector) -> Option<[u32; N]> {
        collector.add(self.0.split_off_first()?[1])
    }
}

impl Player {
    /// A player at power-on. The dump's header decides the timing, and its records are the dirty hints.
    ///
    /// Under [`Trace::Steps`], each command's label is the byte offset of its record, or of its word in a burst.
    pub fn new(settings: Settings) -> Self {
        let gpu = Gpu::new(Settings { dirty_hints: true, ..settings });
        Self { gpu, memory: Memory::default(), reader: Reader::default(), burst_progress: 0 }
    }

    /// Gets ready for a dump's header again, and keeps the buffers.
    pub fn rewind(&mut self) {
        self.gpu.reset();
        for space in [Space::Texture, Space::Palette] {
            self.memory.get_mut(space).fill(0);
        }
        (self.reader, self.burst_progress) = (Reader::default(), 0);
    }

    /// The hardware.
    pub fn gpu(&mut self) -> &mut Gpu {
        &mut self.gpu
    }

    /// Texture and palette memory.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// How far the dump has been read.
    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    /// Plays records from the front of `words` until something happens. What is left on them must come first in the
    /// next call.
    ///
    /// # Errors
    /// If the dump is damaged.
    pub fn play(&mut self, words: &mut &[u32]) -> Result<Event, Error> {
        loop {
            // In an untimed dump, a write that stalls stands for the blank that lets it in.
            if !self.gpu.is_timed() && self.gpu.stall().is_some() {
                return Ok(self.blank());
            }
            let is_at_start = self.reader.header().is_none();
            let parsed = self.reader.peek(words)?;
            if let Some(header) = self.reader.header().filter(|_| is_at_start) {
                self.gpu.settings.timing = if header.timed { Timing::Timed } else { Timing::Untimed };
            }
            let record = match parsed {
                Parsed::Incomplete(size) => return Ok(Event::Incomplete(size)),
                Parsed::Record(record, _) => record,
            };
            if self.play_in_place(&record, words) {
                continue;
            }
            let offset = self.reader.offset();
            self.reader.read(words)?;
            let event = self.play_record(record, offset).map_err(|cause| Error { offset, cause })?;
            if let Some(event) = event {
                return Ok(event);
            }
        }
    }

    /// Plays a burst, or a run of port writes, without copying. Answers whether the next record has to be read again.
    fn play_in_place(&mut self, record: &Record<'_>, words: &mut &[u32]) -> bool {
        match *record {
            Record::Write { width: Width::Word, offset: register::FIRST_PORT..=register::LAST_PORT, .. } => {
                let pairs = words.as_chunks().0;
                let count = pairs.len() - self.gpu.run_entries_from(PortWrites(pairs)).0.len();
                self.reader.skip(words, 2 * count);
                count > 0
            }
            Record::Burst(burst) => {
                let rest = burst.get(self.burst_progress..).unwrap_or_default();
                self.burst_progress +=
                    self.write_burst(rest, self.reader.offset() + 4 * (1 + self.burst_progress as u64));
                let is_unfinished = self.burst_progress < burst.len();
                self.burst_progress *= usize::from(is_unfinished);
                is_unfinished
            }
            _ => false,
        }
    }

    /// Answers how many words went in. `offset` is the first one's.
    fn write_burst(&mut self, words: &[u32], offset: u64) -> usize {
        let is_timed = self.gpu.is_timed();
        if !is_timed && self.gpu.settings.trace != Trace::Steps {
            return self.gpu.write_fifo(words);
        }
        for (index, &word) in words.iter().enumerate() {
            if !is_timed && self.gpu.stall().is_some() {
                return index;
            }
            self.gpu.set_label(offset + 4 * index as u64);
            self.gpu.write32(register::GXFIFO, word);
        }
        words.len()
    }

    fn play_record(&mut self, record: Record<'_>, offset: u64) -> Result<Option<Event>, Cause> {
        self.gpu.set_label(offset);
        match record {
            Record::Write { width, offset, value } => self.gpu.write(width, offset, value),
            Record::Read { width, offset: register, expected, mask } => {
                let (actual, expected) = (self.gpu.read_bits(width, register, mask), expected & mask);
                return Ok((actual != expected).then_some(Event::Mismatch(Mismatch {
                    offset,
                    register,
                    expected,
                    actual,
                    mask,
                })));
            }
            Record::Memory { space, offset, bytes } => {
                let range = offset as usize..offset as usize + bytes.len();
                self.memory.get_mut(space)[range.clone()].copy_from_slice(bytes);
                self.gpu.mark_dirty(space, range);
            }
            Record::Run(cycles) => self.gpu.run_until(self.gpu.now() + u64::from(cycles)),
            Record::Vblank => return Ok(Some(self.blank())),
            Record::State(bytes) => self.gpu.load_state(bytes).map_err(Cause::State)?,
            Record::Burst(_) | Record::Extension { .. } | Record::End(_) => {}
        }
        if self.gpu.has_lost_commands { Err(Cause::Backlog) } else { Ok(None) }
    }

    fn blank(&mut self) -> Event {
        self.gpu.vblank();
        self.gpu.start_frame(&self.memory.as_texture_memory());
        Event::Frame
    }

    /// Writes the records that bring another player to this point: the memories and a saved state.
    ///
    /// The dump's records from [`Reader::offset`] on can follow them, but for the first
    /// [`burst_progress`](Self::burst_progress) words of the next.
    pub fn write_resumption(&mut self, out: &mut Writer) {
        for space in [Space::Texture, Space::Palette] {
            let bytes = self.memory.get(space);
            if let Some(first) = bytes.iter().position(|&byte| byte != 0) {
                let last = bytes.iter().rposition(|&byte| byte != 0).unwrap_or(first);
                out.record(&Record::Memory { space, offset: first as u32, bytes: &bytes[first..=last] });
            }
        }
        out.record(&Record::State(&self.gpu.save_state()));
    }

    /// If a stall gave a frame in the middle of a burst, how many of its words have gone in. The burst is still the
    /// next record.
    pub fn burst_progress(&self) -> usize {
        self.burst_progress
    }
}
