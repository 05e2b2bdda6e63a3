//! One frame of a dump, as a file.

use std::io::Cursor;

use nitrogx::debug::{Stencil, Trace, Viewport};
use nitrogx::{Gpu, Opcode, Settings};

use super::banks::Banks;
use super::file::{File, State};
use super::history::{History, Pass, TOO_MANY_BYTES};
use super::screenshot;
use crate::{Error, Fault, Format, Input, Replay};

/// `BG0HOFS` has nine bits.
const SCROLL_PERIOD: u16 = 512;

/// What a frame has that `.ndsfd` cannot express.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Refusal {
    #[error("it has X scroll (BG0HOFS)")]
    Scroll,
    #[error("it needs a stencil inherited from an earlier frame")]
    InheritedStencil,
    #[error("it continues a polygon or a strip from before the last swap")]
    UnfinishedPolygon,
    #[error("it reads palette memory past 96 KiB, where no bank can be mapped")]
    HighPalette,
    #[error("it draws with the power-on viewport, which no VIEWPORT gives")]
    NoViewport,
    #[error("it has too many commands: with their parameters, the limit is {TOO_MANY_BYTES} bytes")]
    TooManyCommands,
    #[error("some of its commands ran before the dump's saved state; take a later frame, or the dump that was cut")]
    BeforeState,
    #[error("the file would give a different picture")]
    Differs,
}

/// Plays a dump and follows its commands.
pub(crate) struct Exporter {
    pub(crate) replay: Replay,
    history: History,
}

impl Exporter {
    pub(crate) fn new(input: Input) -> Self {
        let settings = Settings { trace: Trace::Steps, ..Settings::default() };
        Self { replay: Replay::new(input, settings), history: History::new() }
    }

    pub(crate) fn next_frame(&mut self) -> Result<Option<u64>, Error> {
        let frame = self.replay.next_frame()?;
        self.replay.gpu().take_steps().into_iter().for_each(|step| self.history.follow(step));
        Ok(frame)
    }

    /// The current frame, as the bytes of a file.
    pub(crate) fn encode(&mut self, format: Format) -> Result<Vec<u8>, Fault> {
        let (frame, gpu) = (self.replay.frames().saturating_sub(1), self.replay.gpu());
        let bytes = checked_file(gpu, &self.history.shown).map_err(|reason| Fault::Refused { frame, reason })?.encode();
        Ok(if format == Format::NdsfdPng { screenshot::embed(&bytes, gpu.picture())? } else { bytes })
    }
}

fn checked_file(gpu: &mut Gpu, shown: &Pass) -> Result<File, Refusal> {
    if !gpu.scroll().is_multiple_of(SCROLL_PERIOD) {
        return Err(Refusal::Scroll);
    }
    let scene = gpu.frame().scene();
    // Turning the rendering engine off discards the polygons, and an empty frame needs no commands.
    let needs_none = scene.polygons.polygons.is_empty() && (shown.stored_polygons || shown.refusal.is_some());
    let pass = if needs_none { &Pass::empty() } else { shown };
    let assembly = pass.start.assembly();
    let state = Box::new(State::new(&scene.registers, pass));
    let (banks, holds_all_memory) = Banks::holding(&scene.memory);
    let mut commands = pass.leading_commands(&state);
    commands.append(&pass.commands);
    let is_unfinished =
        (assembly.is_mid_polygon() || assembly.is_mid_strip()) && pass.has_vertex_before(Opcode::BEGIN_VTXS);
    let refusals =
        [(commands.size() >= TOO_MANY_BYTES, Refusal::TooManyCommands), (is_unfinished, Refusal::UnfinishedPolygon)];
    pass.refusal.or(first_of(refusals)).map_or(Ok(()), Err)?;

    // A frame can have these and not show them, so the picture decides.
    let suspects = [
        (assembly.viewport == Viewport::default() && pass.has_vertex_before(Opcode::VIEWPORT), Refusal::NoViewport),
        (scene.stencil != Stencil::default() && scene.stencil_without_drawing().is_none(), Refusal::InheritedStencil),
        (!holds_all_memory, Refusal::HighPalette),
    ];
    let file = File { state, banks, commands };
    if gives_picture_of(&file, gpu).unwrap_or(false) {
        Ok(file)
    } else {
        Err(first_of(suspects).unwrap_or(Refusal::Differs))
    }
}

fn first_of(refusals: impl IntoIterator<Item = (bool, Refusal)>) -> Option<Refusal> {
    refusals.into_iter().find_map(|(applies, refusal)| applies.then_some(refusal))
}

fn gives_picture_of(file: &File, gpu: &mut Gpu) -> Result<bool, Error> {
    let mut replay = Replay::new(Input::from_reader("frame.gxd", Cursor::new(file.to_dump()))?, Settings::default());
    replay.play_to(0)?;
    Ok(replay.gpu().picture().pixels() == gpu.picture().pixels())
}
