//! The engine's own copy of the memory that a frame uses.

use alloc::boxed::Box;
use core::fmt;
use core::ops::Range;

use bytemuck::Zeroable;
use nitrogx_types::{Rgb5, Space};

use super::memory::Layout;
use super::pages::{BLOCK, PAGE, PAGE_COUNT, Pages};
use super::{MEMORY_SIZE, PALETTE_START, TextureMemory, start_of};

/// The pages of a [`Snapshot`] that the host vouches for, and that need no comparing. The default is none.
#[derive(Clone, Debug, Default)]
pub struct Unchanged {
    pages: Pages,
    layout: Layout,
}

impl Unchanged {
    /// Notes that some bytes may have changed. Bytes past the end of the memory are ignored.
    pub fn remove(&mut self, space: Space, range: Range<usize>) {
        let [start, end] = [range.start, range.end].map(|address| start_of(space) + address.min(space.size()));
        self.pages.remove(start..end);
    }
}

pub(super) const COLOR_COUNT: usize = Space::Palette.size() / 2;

#[derive(Zeroable)]
#[repr(C, align(16))]
pub(super) struct Contents {
    pub(super) bytes: [u8; MEMORY_SIZE],
    /// Each palette entry, widened.
    pub(super) colors: [u32; COLOR_COUNT],
    /// The version in which each page last changed.
    page_versions: [u64; PAGE_COUNT],
    scratch: [u8; BLOCK],
}

/// A copy of texture and palette memory, current in the pages that one frame uses.
///
/// Comparing those pages with the host's is how changes are found, so a host need not track its writes.
pub struct Snapshot {
    pub(super) contents: Box<Contents>,
    /// Counts changes.
    pub(super) version: u64,
    used: Pages,
}

impl Default for Snapshot {
    fn default() -> Self {
        Self { contents: bytemuck::zeroed_box(), version: 0, used: Pages::default() }
    }
}

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        let mut copy = Self { version: self.version, used: self.used.clone(), ..Self::default() };
        copy.contents.bytes.copy_from_slice(&self.contents.bytes);
        copy.contents.colors.copy_from_slice(&self.contents.colors);
        copy.contents.page_versions.copy_from_slice(&self.contents.page_versions);
        copy
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Snapshot(version {})", self.version)
    }
}

impl Snapshot {
    /// Brings the `used` pages up to date, and answers whether any changed.
    pub(crate) fn update(&mut self, memory: &TextureMemory<'_>, used: &Pages, unchanged: &mut Unchanged) -> bool {
        if unchanged.layout != memory.layout() {
            *unchanged = Unchanged { pages: Pages::default(), layout: memory.layout() };
        }
        let before = self.version;
        for run in unchanged.pages.absorb(used).runs() {
            let Contents { bytes, colors, page_versions, scratch } = &mut *self.contents;
            let space = if run.start < PALETTE_START { Space::Texture } else { Space::Palette };
            let new = memory.read(space, run.start - start_of(space)..run.end - start_of(space), scratch);
            write(bytes, colors, page_versions, &mut self.version, run.start, new);
        }
        self.used.clone_from(used);
        self.version != before
    }

    /// The frame's part of memory, as addresses and bytes. Palettes start at 512 KiB.
    pub fn runs(&self) -> impl Iterator<Item = (usize, &[u8])> {
        self.used.runs().map(|run| (run.start, &self.contents.bytes[run]))
    }

    /// Whether [`runs`](Self::runs) could give this address and length.
    pub fn is_run(address: usize, length: usize) -> bool {
        (address | length).is_multiple_of(PAGE) && address < MEMORY_SIZE && length <= BLOCK - address % BLOCK
    }

    /// Takes on what [`runs`](Self::runs) once gave. Anything that is not a run is left out.
    pub fn restore<'a>(&mut self, runs: impl Iterator<Item = (usize, &'a [u8])>) {
        self.used = Pages::default();
        for (address, new) in runs.filter(|(address, new)| Self::is_run(*address, new.len())) {
            let Contents { bytes, colors, page_versions, .. } = &mut *self.contents;
            write(bytes, colors, page_versions, &mut self.version, address, new);
            self.used.insert(address..address + new.len());
        }
    }

    /// Makes all of memory zero.
    pub fn clear(&mut self) {
        self.restore((0..MEMORY_SIZE).step_by(BLOCK).map(|address| (address, &const { [0; BLOCK] }[..])));
        self.used = Pages::default();
    }

    pub(super) fn changed_since(&self, version: u64) -> Pages {
        Pages::from_fn(|page| self.contents.page_versions[page] > version)
    }

    pub(crate) fn texels(&self) -> &[u8] {
        &self.contents.bytes[..PALETTE_START]
    }
}

/// Copies the pages that differ.
fn write(bytes: &mut [u8], colors: &mut [u32], page_versions: &mut [u64], version: &mut u64, start: usize, new: &[u8]) {
    let old = &mut bytes[start..start + new.len()];
    if old == new {
        return;
    }
    *version += 1;
    let pages = old.as_chunks_mut::<PAGE>().0.iter_mut().zip(new.as_chunks::<PAGE>().0);
    for (address, (old, new)) in (start..).step_by(PAGE).zip(pages).filter(|(_, (old, new))| **old != **new) {
        *old = *new;
        page_versions[address / PAGE] = *version;
        if let Some(offset) = address.checked_sub(PALETTE_START) {
            for (color, &entry) in colors[offset / 2..].iter_mut().zip(new.as_chunks().0) {
                *color = Rgb5(u16::from_le_bytes(entry)).widen(0).to_bits();
            }
        }
    }
}
