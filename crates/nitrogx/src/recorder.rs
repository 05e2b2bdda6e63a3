//! Records a host's traffic as a dump.

use alloc::boxed::Box;
use alloc::vec::Vec;

use nitrogx_render::TextureMemory;
use nitrogx_types::{Space, register};

use crate::Gpu;
use crate::fifo::FIFO_SIZE;
use crate::gxd::{Header, MAX_ARGUMENT, Memory, Record, Width};

/// Memory is compared in pieces of this size.
const PIECE: usize = 256;
/// `GXFIFO` words are gathered into bursts of up to this many.
const LONGEST_BURST: usize = 4096;

#[derive(Debug)]
pub(crate) struct Recorder {
    bytes: Vec<u8>,
    burst: Vec<u32>,
    has_reads: bool,
    /// The time that the dump has reached.
    now: u64,
    blanks: u32,
    /// Where the next frame's memory goes: just ahead of the record that gives that frame. Later bytes are held back.
    frame_start: Option<usize>,
    /// `BG0HOFS` at that record.
    scroll: u16,
    /// Where the last write starts, and the one that stalled an untimed guest.
    last_write: usize,
    stalling_write: Option<usize>,
    /// Memory as the dump has it.
    memory: Memory,
}

impl Recorder {
    /// Ends the current burst, and lets the dump's time catch up.
    fn advance(&mut self, now: u64) {
        if !self.burst.is_empty() {
            Record::Burst(&self.burst).encode(&mut self.bytes);
            self.burst.clear();
        }
        while self.now < now {
            let cycles = (now - self.now).min(MAX_ARGUMENT.into());
            Record::Run(cycles as u32).encode(&mut self.bytes);
            // Nothing lasts this long, so a host that leaps through time need not make the dump huge.
            self.now = if cycles == MAX_ARGUMENT.into() && now - self.now > 1 << 32 {
                now - (1 << 32)
            } else {
                self.now + cycles
            };
        }
    }

    fn add(&mut self, now: u64, record: &Record<'_>) {
        match *record {
            Record::Read { .. } if !self.has_reads => {}
            Record::Write { offset, .. } | Record::Read { offset, .. } if !register::is_3d(offset) => {}
            Record::Write { width: Width::Word, offset: register::GXFIFO..register::FIRST_PORT, value } => {
                if now > self.now || self.burst.len() == LONGEST_BURST {
                    self.advance(now);
                }
                self.last_write = self.bytes.len();
                self.burst.push(value);
            }
            _ => {
                self.advance(now);
                self.last_write = self.bytes.len();
                record.encode(&mut self.bytes);
            }
        }
    }

    /// The records for all that differs from the dump's memory.
    fn changes(&mut self, memory: &TextureMemory<'_>) -> Vec<u8> {
        let (mut records, mut scratch) = (Vec::new(), [0; PIECE]);
        for space in [Space::Texture, Space::Palette] {
            let (old, mut run_start) = (self.memory.get_mut(space), None);
            for start in (0..=space.size()).step_by(PIECE) {
                let new = (start < space.size()).then(|| memory.read(space, start..start + PIECE, &mut scratch));
                if let Some(new) = new.filter(|&new| *new != old[start..start + PIECE]) {
                    old[start..start + PIECE].copy_from_slice(new);
                    run_start.get_or_insert(start);
                } else if let Some(first) = run_start.take() {
                    Record::Memory { space, offset: first as u32, bytes: &old[first..start] }.encode(&mut records);
                }
            }
        }
        records
    }

    /// How many bytes nothing more will be put in front of.
    fn settled(&self) -> usize {
        [self.frame_start, self.stalling_write].into_iter().flatten().fold(self.bytes.len(), usize::min)
    }
}

impl Gpu {
    /// Starts recording a `.gxd` dump, in place of any that is under way. Any moment will do: the dump starts with a
    /// save state, and its first frame is that of the next [`vblank`](Self::vblank).
    ///
    /// The dump is timed if this `Gpu` is. With `reads`, it also has each read and its value, for replay to check.
    ///
    /// ```
    /// # use nitrogx::{Gpu, TextureMemory};
    /// let mut gpu = Gpu::default();
    /// gpu.start_recording(true);
    /// gpu.vblank();
    /// gpu.start_frame(&TextureMemory::default());
    /// let mut dump = gpu.take_recording(); // now and then, to keep memory small
    /// dump.extend(gpu.stop_recording());
    /// assert!(dump.starts_with(&nitrogx::gxd::Header::MAGIC));
    /// ```
    pub fn start_recording(&mut self, reads: bool) {
        let mut bytes = Vec::new();
        Header { timed: self.is_timed() }.encode(&mut bytes);
        self.recorder = Some(Box::new(Recorder {
            bytes,
            burst: Vec::new(),
            has_reads: reads,
            now: 0,
            blanks: 0,
            frame_start: None,
            scroll: 0,
            last_write: 0,
            stalling_write: None,
            memory: Memory::default(),
        }));
        self.update_observers();
        self.record_state();
    }

    /// Whether a recording is under way.
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// The next bytes of the recording. What follows a blank is held back until its frame has started.
    pub fn take_recording(&mut self) -> Vec<u8> {
        let Some(recorder) = &mut self.recorder else { return Vec::new() };
        let count = recorder.settled();
        for place in [&mut recorder.frame_start, &mut recorder.stalling_write].into_iter().flatten() {
            *place -= count;
        }
        let held = recorder.bytes.split_off(count);
        core::mem::replace(&mut recorder.bytes, held)
    }

    /// Ends the recording, and gives the bytes that have not been taken. Empty if there was none.
    pub fn stop_recording(&mut self) -> Vec<u8> {
        let Some(mut recorder) = self.recorder.take() else { return Vec::new() };
        self.update_observers();
        recorder.add(self.now(), &Record::End(recorder.blanks));
        recorder.bytes
    }

    #[inline]
    pub(crate) fn record(&mut self, record: &Record<'_>) {
        let now = self.now();
        if let Some(recorder) = &mut self.recorder {
            recorder.add(now, record);
        }
    }

    pub(crate) fn record_state(&mut self) {
        if let Some(mut recorder) = self.recorder.take() {
            recorder.add(recorder.now, &Record::State(&self.save_state()));
            (recorder.now, recorder.frame_start, recorder.stalling_write) = (self.now(), None, None);
            self.recorder = Some(recorder);
            self.record_any_stall();
        }
    }

    /// In an untimed dump the write that stalls stands for the blank that ends the stall.
    #[inline]
    pub(crate) fn record_any_stall(&mut self) {
        let is_stalled = self.is_recording() && !self.is_timed() && !self.fifo_is_within(FIFO_SIZE);
        if let Some(recorder) = self.recorder.as_mut().filter(|_| is_stalled) {
            recorder.stalling_write.get_or_insert(recorder.last_write);
        }
    }

    pub(crate) fn record_blank(&mut self) {
        let is_stalled = self.is_recording() && !self.is_timed() && self.stall().is_some();
        let (now, scroll) = (self.now(), self.machine.scroll);
        let Some(recorder) = &mut self.recorder else { return };
        recorder.advance(now);
        let stalling_write = recorder.stalling_write.take();
        if is_stalled {
            recorder.frame_start = stalling_write.or(recorder.frame_start).or(Some(recorder.bytes.len()));
        } else {
            recorder.frame_start = Some(recorder.bytes.len());
            recorder.blanks = recorder.blanks.wrapping_add(1);
            Record::Vblank.encode(&mut recorder.bytes);
        }
        recorder.scroll = scroll;
    }

    /// Replay draws a frame at its blank, so the memory and the scroll that came since are moved ahead of that.
    pub(crate) fn record_frame(&mut self, memory: &TextureMemory<'_>, was_due: bool) {
        let Some(recorder) = &mut self.recorder else { return };
        let Some(start) = recorder.frame_start.take() else {
            // The blank came before the last saved state, so replay will not start this frame, and needs its result.
            if was_due {
                self.record_state();
            }
            return;
        };
        let mut records = recorder.changes(memory);
        if recorder.scroll != self.machine.scroll {
            let (offset, value) = (register::BG0HOFS, self.machine.scroll.into());
            Record::Write { width: Width::Halfword, offset, value }.encode(&mut records);
        }
        recorder.stalling_write = recorder.stalling_write.map(|place| place + records.len());
        recorder.bytes.splice(start..start, records);
    }
}
