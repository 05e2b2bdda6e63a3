//! The host's video memory, and allocation for a host that has no `malloc`.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::ffi::c_void;
use std::{array, ptr};

use nitrogx::{Space, TextureMemory};

use crate::boundary::{slice, with};
use crate::gpu::{NitrogxGpu, with_gpu};

const TEXTURE_SLOT: usize = 128 << 10;
const PALETTE_SLOT: usize = 16 << 10;
const BANK_SIZES: [usize; 7] = [128 << 10, 128 << 10, 128 << 10, 128 << 10, 64 << 10, 16 << 10, 16 << 10];

/// Video memory as the rendering engine sees it. A NULL slot is unmapped, and reads 0.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct NitrogxSlots {
    /// 128 KiB each.
    pub texture: [*const u8; 4],
    /// 16 KiB each.
    pub palette: [*const u8; 6],
}

/// Video memory as the console has it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct NitrogxBanks {
    /// Banks A to G: four of 128 KiB, one of 64 KiB and two of 16 KiB. A NULL bank reads 0.
    pub banks: [*const u8; 7],
    /// `VRAMCNT_A` to `VRAMCNT_G`.
    pub vramcnt: [u8; 7],
}

/// The start of rendering, at about line 214: after the guest's texture uploads, and before line 0 is shown.
///
/// This copies what the frame needs of the memory, and does not draw it yet. NULL `slots` are all unmapped.
///
/// # Safety
/// Each slot must be NULL or of its full size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nitrogx_start_frame_from_slots(gpu: Option<&mut NitrogxGpu>, slots: Option<&NitrogxSlots>) {
    let NitrogxSlots { texture, palette } = slots.copied().unwrap_or_default();
    // SAFETY: the caller vouches for the sizes.
    let slot = |size| move |bytes| Some(unsafe { slice(bytes, size) });
    with_gpu(gpu, |gpu| {
        gpu.start_frame(&TextureMemory::from_slots(texture.map(slot(TEXTURE_SLOT)), palette.map(slot(PALETTE_SLOT))));
    });
}

/// Like `nitrogx_start_frame_from_slots`, but it works out the slots from `VRAMCNT`.
///
/// # Safety
/// Each bank must be NULL or of its full size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nitrogx_start_frame_from_banks(gpu: Option<&mut NitrogxGpu>, banks: Option<&NitrogxBanks>) {
    let NitrogxBanks { banks, vramcnt } = banks.copied().unwrap_or_default();
    // SAFETY: the caller vouches for the sizes.
    let banks = array::from_fn(|bank| unsafe { slice(banks[bank], BANK_SIZES[bank]) });
    with_gpu(gpu, |gpu| gpu.start_frame(&TextureMemory::from_banks(vramcnt, banks)));
}

/// With `dirty_hints` on, says that some of the 512 KiB of texture memory have changed since the last frame started.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_mark_texture_dirty(gpu: Option<&mut NitrogxGpu>, start: usize, size: usize) {
    with_gpu(gpu, |gpu| gpu.mark_dirty(Space::Texture, start..start.saturating_add(size)));
}

/// Like `nitrogx_mark_texture_dirty`, for palette memory.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_mark_palette_dirty(gpu: Option<&mut NitrogxGpu>, start: usize, size: usize) {
    with_gpu(gpu, |gpu| gpu.mark_dirty(Space::Palette, start..start.saturating_add(size)));
}

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.max(1), align_of::<u64>()).ok()
}

/// Zeroed bytes, aligned for any type in this header, or NULL if there is no room.
///
/// It is for WebAssembly, where whatever a pointer leads to must lie in the module's own memory.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_alloc(size: usize) -> *mut c_void {
    // SAFETY: the layout is never empty.
    layout(size).map_or(ptr::null_mut(), |layout| unsafe { alloc_zeroed(layout) }.cast())
}

/// Frees what `nitrogx_alloc` gave.
///
/// # Safety
/// `size` must be the size that was asked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nitrogx_dealloc(bytes: *mut c_void, size: usize) {
    // SAFETY: the caller vouches that this is the allocation's layout.
    with(layout(size).filter(|_| !bytes.is_null()), |layout| unsafe { dealloc(bytes.cast(), layout) });
}
