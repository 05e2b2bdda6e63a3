//! Save states.
//!
//! The bytes are `MAGIC`, a 16-bit version, a [`State`] in postcard's encoding, and the CRC-32 of all that. A change to
//! any serialised struct is a new version, and needs a migration from the old ones.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use nitrogx_render::{Snapshot, Stencil};
use nitrogx_types::{PolygonList, RenderRegisters, packed};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Gpu;
use crate::clock::Clock;
use crate::machine::Machine;

const MAGIC: [u8; 8] = *b"\x89GXS\r\n\x1a\n";
const VERSION: u16 = 1;

/// The largest state that is read. A busy scene's is under 1 MiB.
pub const MAX_STATE_SIZE: usize = 16 << 20;

/// Why a save state was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum StateError {
    #[error("this is not a save state")]
    NotAState,
    #[error("the save state has version {0}, and this release reads version {VERSION}")]
    Version(u16),
    #[error("the save state is over the limit of {MAX_STATE_SIZE} bytes")]
    TooLarge,
    #[error("the save state is damaged or cut short: its checksum is wrong")]
    Checksum,
    #[error("the save state holds values that the hardware cannot have")]
    Invalid,
}

/// Some of the memory that the current frame uses.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Run<'a> {
    address: usize,
    #[serde(serialize_with = "packed::items::serialize", deserialize_with = "owned_bytes")]
    bytes: Cow<'a, [u8]>,
}

fn owned_bytes<'de, 'a, D: Deserializer<'de>>(deserializer: D) -> Result<Cow<'a, [u8]>, D::Error> {
    packed::items::deserialize(deserializer).map(Cow::Owned)
}

/// The hardware's whole state, for a host that saves through serde. It has no caches and none of the settings.
///
/// It has no version or checksum either, and is only meant for the release that wrote it: to keep a state, use
/// [`Gpu::save_state`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State<'a> {
    machine: Cow<'a, Machine>,
    // The current frame, as it was when it started, so that it can be drawn again.
    registers: RenderRegisters,
    polygons: Cow<'a, PolygonList>,
    stencil: Stencil,
    memory: Vec<Run<'a>>,
}

impl State<'_> {
    /// A copy that no longer borrows its [`Gpu`].
    pub fn into_owned(self) -> State<'static> {
        let memory =
            self.memory.into_iter().map(|run| Run { address: run.address, bytes: run.bytes.into_owned().into() });
        State {
            machine: Cow::Owned(self.machine.into_owned()),
            registers: self.registers,
            polygons: Cow::Owned(self.polygons.into_owned()),
            stencil: self.stencil,
            memory: memory.collect(),
        }
    }

    fn is_valid(&self) -> bool {
        self.machine.is_valid()
            && self.polygons.is_valid()
            && self.memory.iter().all(|run| Snapshot::is_run(run.address, run.bytes.len()))
    }
}

impl Gpu {
    /// The state at this moment, for serde. Any moment will do.
    pub fn state(&mut self) -> State<'_> {
        self.catch_up();

        self.machine.geometry.settle(self.settings.vector_level);
        let scene = self.frame.scene();
        State {
            machine: Cow::Borrowed(&self.machine),
            registers: scene.registers.clone(),
            polygons: Cow::Borrowed(&scene.polygons),
            stencil: scene.stencil.clone(),
            memory: scene.memory.runs().map(|(address, bytes)| Run { address, bytes: bytes.into() }).collect(),
        }
    }

    /// Takes on a state from [`state`](Self::state). The picture is right straight away, without the host's memory.
    ///
    /// A state loads under any settings. Without timing, its waiting commands run at once.
    ///
    /// # Errors
    /// If the state is one that the hardware cannot be in. Nothing has then changed.
    pub fn restore(&mut self, state: State<'_>) -> Result<(), StateError> {
        if !state.is_valid() {
            return Err(StateError::Invalid);
        }
        let State { machine, registers, polygons, stencil, memory } = state;
        *self.machine = machine.into_owned();
        if !self.is_timed() {
            (self.machine.now, self.machine.clock) = (0, Clock::default());
            self.machine.fifo.forget_arrivals();
        }
        self.frame.change(|scene| {
            (scene.registers, scene.polygons, scene.stencil) = (registers, polygons.into_owned(), stencil);
            scene.memory.restore(memory.iter().map(|run| (run.address, &*run.bytes)));
            true
        });
        self.after_jump();
        Ok(())
    }

    /// The state at this moment, as bytes that every later release will load. Any moment will do.
    ///
    /// ```
    /// # use nitrogx::{Gpu, Opcode, register};
    /// let mut gpu = Gpu::default();
    /// gpu.write32(Opcode::MTX_PUSH.port(), 0);
    /// let bytes = gpu.save_state();
    ///
    /// let mut other = Gpu::default();
    /// other.load_state(&bytes)?;
    /// assert_eq!(other.read32(register::GXSTAT), gpu.read32(register::GXSTAT));
    /// # Ok::<(), nitrogx::StateError>(())
    /// ```
    #[expect(clippy::missing_panics_doc, reason = "a state always serialises, and a `Vec` always has room")]
    pub fn save_state(&mut self) -> Vec<u8> {
        let state = self.state();
        let size = postcard::serialize_with_flavor(&state, postcard::ser_flavors::Size::default()).unwrap_or(0);
        let mut bytes = Vec::with_capacity(MAGIC.len() + size_of_val(&VERSION) + size + size_of::<u32>());
        bytes.extend(MAGIC.into_iter().chain(VERSION.to_le_bytes()));
        let mut bytes = postcard::to_extend(&state, bytes).expect("a state serialises");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// [`restore`](Self::restore)s the bytes from [`save_state`](Self::save_state).
    ///
    /// # Errors
    /// If they are damaged, or from a later release. Nothing has then changed.
    pub fn load_state(&mut self, bytes: &[u8]) -> Result<(), StateError> {
        let rest = bytes.strip_prefix(&MAGIC).ok_or(StateError::NotAState)?;
        let (version, rest) = rest.split_first_chunk().ok_or(StateError::Checksum)?;
        let (body, checksum) = rest.split_last_chunk().ok_or(StateError::Checksum)?;
        if u16::from_le_bytes(*version) != VERSION {
            return Err(StateError::Version(u16::from_le_bytes(*version)));
        } else if bytes.len() > MAX_STATE_SIZE {
            return Err(StateError::TooLarge);
        } else if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
            return Err(StateError::Checksum);
        }
        match postcard::take_from_bytes(body) {
            Ok((state, [])) => self.restore(state),
            _ => Err(StateError::Invalid),
        }
    }
}
