//! Replays a dump.

use std::ffi::c_char;

use nitrogx::gxd::{Error, Event, Player};

use crate::boundary::{Text, guard, slice, with};
use crate::display::{NitrogxPixel, lend};
use crate::gpu::{NitrogxSettings, convert};

/// Replays an uncompressed .gxd dump on hardware of its own.
#[derive(Debug)]
pub struct NitrogxPlayer {
    player: Player,
    /// The dump, and zeros to fill its last word.
    words: Vec<u32>,
    size: usize,
    /// How many words have been played.
    position: usize,
    message: Text,
}

/// Why `nitrogx_player_next` came back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub enum NitrogxEvent {
    /// The dump is damaged, or there is no player. The frames so far are good.
    #[default]
    Error = 0,
    /// The dump has ended.
    End = 1,
    /// A frame has started.
    Frame = 2,
    /// A read did not give what the dump expects. Replay can go on.
    Mismatch = 3,
}

impl NitrogxPlayer {
    fn play(&mut self) -> Result<NitrogxEvent, Error> {
        let whole = self.size / size_of::<u32>();
        let mut rest = &self.words[self.position..whole];
        let event = self.player.play(&mut rest);
        self.position = whole - rest.len();
        Ok(match event? {
            Event::Frame => NitrogxEvent::Frame,
            Event::Mismatch(mismatch) => {
                self.message = Text::new(mismatch);
                NitrogxEvent::Mismatch
            }
            Event::Incomplete(_) => {
                let bytes = bytemuck::cast_slice(&self.words);
                self.player.reader().finish(&bytes[self.position * size_of::<u32>()..self.size])?;
                NitrogxEvent::End
            }
        })
    }
}

/// A player at the start of a copy of the dump, which decides `timed` and `dirty_hints` for itself.
///
/// Answers NULL for settings that `nitrogx_new` would refuse.
///
/// # Safety
/// `dump` must hold `size` bytes, and `vector_level` must be NULL or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nitrogx_player_new(
    settings: Option<&NitrogxSettings>,
    dump: *const u8,
    size: usize,
) -> Option<Box<NitrogxPlayer>> {
    guard(|| {
        // SAFETY: the caller vouches for the string and the array.
        let (settings, dump) = unsafe { (convert(settings)?, slice(dump, size)) };
        let (player, words) = (Player::new(settings), bytemuck::pod_collect_to_vec(dump));
        Some(Box::new(NitrogxPlayer { player, words, size: dump.len(), position: 0, message: Text::default() }))
    })
}

/// Frees the player.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_player_free(player: Option<Box<NitrogxPlayer>>) {
    with(player, drop);
}

/// Returns to power-on and the start of the dump, with an empty texture cache.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_player_rewind(player: Option<&mut NitrogxPlayer>) {
    with(player, |handle| {
        handle.player.rewind();
        handle.position = 0;
    });
}

/// Plays until something happens.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_player_next(player: Option<&mut NitrogxPlayer>) -> NitrogxEvent {
    with(player, |handle| {
        handle.play().unwrap_or_else(|error| {
            handle.message = Text::new(error);
            NitrogxEvent::Error
        })
    })
}

/// Draws the current frame, and gives it as `nitrogx_picture` does.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_player_picture(player: Option<&mut NitrogxPlayer>) -> *const NitrogxPixel {
    with(player, |handle| lend(handle.player.gpu().picture().pixels()))
}

/// The place and the cause of the last mismatch or error.
#[unsafe(no_mangle)]
pub extern "C" fn nitrogx_player_message(player: Option<&NitrogxPlayer>) -> *const c_char {
    with(player, |handle| handle.message.as_ptr())
}
