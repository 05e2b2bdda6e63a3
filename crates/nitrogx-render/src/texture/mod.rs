//! Texture memory, its formats, and the cache of decoded textures.

mod cache;
mod decode;
mod memory;
mod pages;
mod snapshot;

pub(crate) use cache::{Cache, QUICK_TEXELS, WHITE};
pub use decode::Texture;
pub use memory::TextureMemory;
pub(crate) use pages::Pages;
pub use snapshot::{Snapshot, Unchanged};

use nitrogx_types::Space;

/// Inside this crate the two memories are one, with palettes after texels.
const PALETTE_START: usize = Space::Texture.size();
const MEMORY_SIZE: usize = PALETTE_START + Space::Palette.size();
const TEXTURE_SLOT: usize = 128 << 10;
const PALETTE_SLOT: usize = 16 << 10;

const fn start_of(space: Space) -> usize {
    match space {
        Space::Texture => 0,
        Space::Palette => PALETTE_START,
    }
}
