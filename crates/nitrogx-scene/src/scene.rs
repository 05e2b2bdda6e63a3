//! The scene: commands and register writes in, a dump out.

use nitrogx::gxd::{Header, Record, Space, Width, Writer};
use nitrogx::{Opcode, Primitive};

use crate::texture::Allocator;
use crate::{Style, Vertex};

/// The parameter of `SWAP_BUFFERS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swap {
    /// Translucent polygons are drawn in the order given, as shadows need.
    pub manual_sort: bool,
    /// The *next* frame's depth is w, and not z.
    pub w_buffering: bool,
}

/// A dump under construction. Each method appends the writes that a game would make, and state lasts as it does on
/// the console.
#[derive(Clone, Debug)]
pub struct Scene {
    dump: Writer,
    /// Commands that are not in the dump yet, packed for `GXFIFO`.
    burst: Vec<u32>,
    /// Where the burst's last word of opcodes is, and how many it holds, while it has room.
    open_word: Option<(usize, u32)>,
    pub(crate) allocator: Allocator,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl Scene {
    /// An untimed scene whose viewport is the whole screen.
    pub fn new() -> Self {
        let mut scene = Self::from_power_on(Header::default());
        scene.viewport([0, 0], [255, 191]);
        scene
    }

    /// A scene that has written nothing.
    pub fn from_power_on(header: Header) -> Self {
        Self { dump: Writer::new(header), burst: Vec::new(), open_word: None, allocator: Allocator::default() }
    }

    /// Draws vertices as one list. Counter-clockwise polygons face the viewer.
    pub fn draw(&mut self, style: Style, primitive: Primitive, vertices: impl IntoIterator<Item = Vertex>) {
        self.begin(style, primitive);
        vertices.into_iter().for_each(|vertex| self.vertex(vertex));
    }

    /// Starts a list, for [`vertex`](Self::vertex) to fill.
    pub fn begin(&mut self, style: Style, primitive: Primitive) {
        self.command(Opcode::POLYGON_ATTR, &[style.attributes.0]);
        self.command(Opcode::TEXIMAGE_PARAM, &[style.texture.parameters.0]);
        self.command(Opcode::PLTT_BASE, &[style.texture.palette_base]);
        self.command(Opcode::BEGIN_VTXS, &[primitive as u32]);
    }

    /// Swaps, with translucent polygons in the order given and Z-buffering, and waits for the vertical blank.
    pub fn end_frame(&mut self) {
        self.swap(Swap { manual_sort: true, w_buffering: false });
        self.vblank();
    }

    /// Sends `SWAP_BUFFERS`.
    pub fn swap(&mut self, swap: Swap) {
        self.command(Opcode::SWAP_BUFFERS, &[u32::from(swap.manual_sort) | (u32::from(swap.w_buffering) << 1)]);
    }

    /// A vertical blank, which gives a frame.
    pub fn vblank(&mut self) {
        self.record(&Record::Vblank);
    }

    /// Sends any command, packed with its neighbours as a display list is.
    ///
    /// # Panics
    /// If the command takes another number of parameters.
    pub fn command(&mut self, opcode: Opcode, parameters: &[u32]) {
        assert_eq!(parameters.len(), opcode.parameters(), "wrong number of parameters for {opcode:?}");
        let (index, count) = self.open_word.unwrap_or_else(|| {
            self.burst.push(0);
            (self.burst.len() - 1, 0)
        });
        self.burst[index] |= u32::from(opcode.0) << (8 * count);
        self.burst.extend(parameters);
        self.open_word = (count < 3).then_some((index, count + 1));
    }

    /// Writes a register, or a command's port.
    pub fn write(&mut self, width: Width, offset: u32, value: u32) {
        self.record(&Record::Write { width, offset, value });
    }

    /// Reads a whole register. Replay reports a value other than `expected`.
    pub fn expect(&mut self, width: Width, offset: u32, expected: u32) {
        self.record(&Record::Read { width, offset, expected, mask: width.mask() });
    }

    /// Writes texture or palette memory.
    pub fn memory(&mut self, space: Space, offset: u32, bytes: &[u8]) {
        self.record(&Record::Memory { space, offset, bytes });
    }

    /// Appends any record but the end.
    pub fn record(&mut self, record: &Record<'_>) {
        self.flush();
        self.dump.record(record);
    }

    /// Ends the dump and gives its bytes.
    pub fn finish(mut self) -> Vec<u8> {
        self.flush();
        self.dump.finish()
    }

    fn flush(&mut self) {
        if !self.burst.is_empty() {
            self.dump.record(&Record::Burst(&self.burst));
            self.burst.clear();
            self.open_word = None;
        }
    }
}
