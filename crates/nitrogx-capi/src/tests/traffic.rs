//! Random traffic, sent register by register, gives what the core's own player gives.

use std::array;

use nitrogx::gxd::{Event, Memory, Parsed, Player, Reader, Record, Width};
use nitrogx::{Settings, Space, register};
use nitrogx_scene::random;

use super::*;

#[derive(Debug, PartialEq)]
enum Seen {
    Frame(Vec<[u8; 4]>),
    /// The streams expect 0 of every read.
    NonZeroRead(u32),
}

struct Host {
    gpu: Box<NitrogxGpu>,
    is_timed: bool,
    memory: Memory,
    seen: Vec<Seen>,
}

impl Host {
    fn blank(&mut self) {
        let slots = NitrogxSlots {
            texture: array::from_fn(|slot| self.memory.get(Space::Texture)[slot << 17..].as_ptr()),
            palette: array::from_fn(|slot| self.memory.get(Space::Palette)[slot << 14..].as_ptr()),
        };
        nitrogx_vblank(Some(&mut self.gpu));
        unsafe { nitrogx_start_frame_from_slots(Some(&mut self.gpu), Some(&slots)) };
        self.seen.push(Seen::Frame(pixels(nitrogx_picture(Some(&mut self.gpu)), NATIVE_PIXELS)));
    }

    fn wait_out_any_stall(&mut self) {
        while !self.is_timed && nitrogx_stalled_until(Some(&mut self.gpu)) == NITROGX_NEVER {
            self.blank();
        }
    }

    fn burst(&mut self, mut words: &[u32]) {
        while !words.is_empty() {
            words = &words[unsafe { nitrogx_write_fifo(Some(&mut self.gpu), words.as_ptr(), words.len()) }..];
            self.wait_out_any_stall();
            if let Some(&word) = words.split_off_first() {
                self.play(Record::Write { width: Width::Word, offset: register::GXFIFO, value: word });
            }
        }
    }

    fn play(&mut self, record: Record<'_>) {
        let (now, gpu) = (nitrogx_now(Some(&mut self.gpu)), Some(&mut *self.gpu));
        match record {
            Record::Write { width: Width::Byte, offset, value } => nitrogx_write8(gpu, offset, value as u8),
            Record::Write { width: Width::Halfword, offset, value } => nitrogx_write16(gpu, offset, value as u16),
            Record::Write { width: Width::Word, offset, value } => nitrogx_write32(gpu, offset, value),
            Record::Read { width, offset, mask, .. } => {
                let value = match width {
                    Width::Byte => nitrogx_read8(gpu, offset).into(),
                    Width::Halfword => nitrogx_read16(gpu, offset).into(),
                    Width::Word => nitrogx_read32(gpu, offset),
                };
                self.seen.extend((value & mask != 0).then_some(Seen::NonZeroRead(value & mask)));
            }
            Record::Memory { space, offset, bytes } => {
                self.memory.get_mut(space)[offset as usize..][..bytes.len()].copy_from_slice(bytes);
                match space {
                    Space::Texture => nitrogx_mark_texture_dirty(gpu, offset as usize, bytes.len()),
                    Space::Palette => nitrogx_mark_palette_dirty(gpu, offset as usize, bytes.len()),
                }
            }
            Record::Burst(words) => self.burst(words),
            Record::Run(cycles) => nitrogx_run_until(gpu, now + u64::from(cycles)),
            Record::Vblank => self.blank(),
            _ => {}
        }
        self.wait_out_any_stall();
    }
}

fn through_c(mut words: &[u32], timed: bool) -> Vec<Seen> {
    let gpu = new(NitrogxSettings { timed, dirty_hints: true, ..Default::default() });
    let (mut host, mut reader) =
        (Host { gpu, is_timed: timed, memory: Memory::default(), seen: Vec::new() }, Reader::default());
    while let Parsed::Record(record, _) = reader.read(&mut words).unwrap() {
        host.play(record);
    }
    host.seen
}

/// The six slots reach only part of a dump's palette memory, so the rest is left empty for both sides.
fn within_slots(mut words: &[u32], timed: bool) -> Vec<u32> {
    let (mut reader, mut writer) = (Reader::default(), nitrogx::gxd::Writer::new(nitrogx::gxd::Header { timed }));
    while let Parsed::Record(record, _) = reader.read(&mut words).unwrap() {
        match record {
            Record::Memory { space: space @ Space::Palette, offset, bytes } => {
                let room = (6_usize << 14).saturating_sub(offset as usize);
                writer.record(&Record::Memory { space, offset, bytes: &bytes[..room.min(bytes.len())] });
            }
            Record::End(_) => {}
            _ => writer.record(&record),
        }
    }
    bytemuck::pod_collect_to_vec(&writer.finish())
}

fn through_core(mut words: &[u32]) -> Vec<Seen> {
    let mut player = Player::new(Settings::default());
    std::iter::from_fn(|| match player.play(&mut words).unwrap() {
        Event::Frame => Some(Seen::Frame(player.gpu().picture().as_bytes().as_chunks().0.to_vec())),
        Event::Mismatch(mismatch) => Some(Seen::NonZeroRead(mismatch.actual)),
        Event::Incomplete(_) => None,
    })
    .collect()
}

#[test]
fn frames_and_reads_equal_the_cores() {
    for seed in 0..8 {
        for (dump, timed) in [(random::stream(seed), false), (random::timed_stream(seed), true)] {
            let words = within_slots(&bytemuck::pod_collect_to_vec(&dump), timed);
            let expected = through_core(&words);
            assert!(!expected.is_empty());
            assert!(through_c(&words, timed) == expected, "seed {seed}, timed {timed}");
        }
    }
}
