//! Decoded textures.
//!
//! A texture is decoded only once enough pixels have asked for it to pay for that; until then it is sampled straight
//! from memory. So a frame's cost follows the texels that it samples, not the size of the textures that it names.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use nitrogx_types::{VectorLevel, dispatch};

use super::decode::PLUS_ONE;
use super::{Snapshot, Texture};

/// The most texels that the cache holds: 16 MiB.
const POOL_LIMIT: usize = 4 << 20;
/// The most textures that it knows of between frames. One frame can name 2048 more.
const ENTRY_LIMIT: usize = 2048;
const TABLE_SIZE: usize = 8192;
/// Decoding this many texels costs about as much as sampling one pixel directly.
const TEXELS_PER_PIXEL: usize = 6;

/// Any 16-bit number from a texture's start is within the pool, so a texture of this size needs no bounds check.
pub(crate) const QUICK_TEXELS: usize = 1 << 16;

/// What an untextured polygon takes for its texel.
pub(crate) const WHITE: u32 = 0x1F3F_3F3F + PLUS_ONE;

#[derive(Debug)]
struct Entry {
    texture: Texture,
    /// Its place in the pool, or 0 for none. A stale entry keeps it.
    start: u32,
    is_current: bool,
    /// How many palette entries its texels depend on.
    colors: usize,
    /// The pixels that have asked for it since it was last current.
    demand: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Cache {
    pool: Vec<u32>,
    used: usize,
    entries: Vec<Entry>,
    /// A hash table of indices into `entries`, plus one.
    table: Vec<u16>,
    /// The version of the snapshot that the entries agree with.
    version: u64,
    is_full: bool,
}

impl Cache {
    pub(crate) fn clear(&mut self) {
        // Place 0 stands for none. The rest is a cache line.
        self.used = 16;
        self.entries.clear();
        self.table.clear();
        self.table.resize(TABLE_SIZE, 0);
        self.is_full = false;
    }

    /// Drops what has gone stale, or everything if the cache has filled up.
    pub(crate) fn start_frame(&mut self, memory: &Snapshot) {
        if self.is_full || self.entries.len() > ENTRY_LIMIT || self.table.is_empty() {
            self.clear();
        }
        if self.version != memory.version && !self.entries.is_empty() {
            let changed = memory.changed_since(self.version);
            for entry in self.entries.iter_mut().filter(|entry| entry.is_current) {
                entry.texture.footprint(entry.colors, |range| entry.is_current &= !changed.intersects(range));
            }
        }
        self.version = memory.version;
    }

    /// The texture's entry, which lasts for the frame.
    #[inline]
    pub(crate) fn find(&mut self, texture: Texture) -> usize {
        let mut place = (texture.key().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize;
        loop {
            let cell = &mut self.table[place % TABLE_SIZE];
            if *cell == 0 {
                self.entries.push(Entry { texture, start: 0, is_current: false, colors: 0, demand: 0 });
                *cell = self.entries.len() as u16;
            }
            let index = usize::from(*cell - 1);
            if self.entries[index].texture == texture {
                return index;
            }
            place += 1;
        }
    }

    /// Where the texture's texels start in the pool, if they are there.
    #[inline]
    pub(crate) fn start(&self, entry: usize) -> Option<NonZeroU32> {
        let entry = &self.entries[entry];
        NonZeroU32::new(entry.start).filter(|_| entry.is_current)
    }

    /// Notes that some pixels want a texture that is not in the pool, and decodes it if that is now worth it.
    pub(crate) fn demand(&mut self, entry: usize, pixels: usize, memory: &Snapshot, level: VectorLevel) {
        let entry = &mut self.entries[entry];
        let size = entry.texture.size();
        entry.demand = entry.demand.saturating_add(pixels);
        if entry.demand < size / TEXELS_PER_PIXEL {
            return;
        }
        if entry.start == 0 {
            let end = self.used + size + QUICK_TEXELS;
            if end > POOL_LIMIT {
                self.is_full = true;
                return;
            }
            (entry.start, self.used) = (self.used as u32, self.used + size);
            if self.pool.len() < end {
                self.pool.reserve_exact(end.next_power_of_two() - self.pool.len());
                self.pool.resize(end, 0);
            }
        }
        let texels = &mut self.pool[entry.start as usize..][..size];
        entry.colors = dispatch!(level, simd => entry.texture.decode_whole(simd, memory, texels));
        (entry.is_current, entry.demand) = (true, 0);
    }

    /// The decoded texels from `start` on, each channel plus one.
    #[inline(always)]
    pub(crate) fn texels(&self, start: u32) -> &[u32] {
        &self.pool[start as usize..]
    }
}
