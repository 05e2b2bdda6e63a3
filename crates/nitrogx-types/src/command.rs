//! The command table, which drives decoding, timing, assembly and disassembly.

use core::fmt;

use serde::{Deserialize, Serialize};

use crate::register;

/// A geometry command's number. One that is not in the table does nothing and takes no parameters.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Opcode(pub u8);

/// Which matrix the matrix commands act on: the parameter of `MTX_MODE`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatrixMode {
    /// The projection matrix.
    #[default]
    Projection,
    /// The position matrix.
    Position,
    /// The position matrix and the vector matrix, which turns normals and lights.
    PositionAndVector,
    /// The texture matrix.
    Texture,
}

impl MatrixMode {
    /// Decodes the parameter of `MTX_MODE`.
    #[inline]
    pub const fn from_parameter(parameter: u32) -> Self {
        [Self::Projection, Self::Position, Self::PositionAndVector, Self::Texture][parameter as usize & 3]
    }
}

/// A row of the command table.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    /// GBATEK's name, or "" for an opcode that is not a command.
    pub name: &'static str,
    /// The number of parameter words.
    pub parameters: u8,
    /// Cycles in each [`MatrixMode`], without waits. `NORMAL` takes one more for each light after the first.
    pub cycles: [u16; 4],
    /// How many cycles after the end of a vertex the command can start.
    pub vertex_wait: u8,
    /// If the command waits for polygon set-up to end, how many cycles more.
    pub setup_wait: Option<u8>,
}

macro_rules! commands {
    ($($constant:ident = $number:literal, $name:literal, $parameters:literal, $cycles:expr, $vertex_wait:literal,
       $setup_wait:expr, $doc:literal;)*) => {
        impl Opcode {
            $(#[doc = $doc] pub const $constant: Self = Self($number);)*

            /// Every command, in opcode order.
            pub const ALL: &[Self] = &[$(Self::$constant),*];
        }

        const TABLE: &[Command; 256] = & {
            let unknown = Command { name: "", parameters: 0, cycles: [1; 4], vertex_wait: 0, setup_wait: None };
            let mut table = [unknown; 256];
            $(table[$number] = Command {
                name: $name, parameters: $parameters, cycles: $cycles, vertex_wait: $vertex_wait, setup_wait: $setup_wait,
            };)*
            table
        };

        /// The table's second column on its own, small enough to stay in the cache.
        const PARAMETERS: [u8; 256] = {
            let mut counts = [0; 256];
            $(counts[$number] = $parameters;)*
            counts
        };
    };
}

commands! {
    // opcode, name, parameters, cycles by matrix mode, wait after a vertex, wait after set-up, what it does
    NOP            = 0x00, "NOP",             0, [1; 4],           0, None,     "Does nothing.";
    MTX_MODE       = 0x10, "MTX_MODE",        1, [1; 4],           0, None,     "Chooses the current matrix.";
    MTX_PUSH       = 0x11, "MTX_PUSH",        0, [17; 4],          0, None,     "Pushes the current matrix.";
    MTX_POP        = 0x12, "MTX_POP",         1, [36, 36, 36, 18], 0, None,     "Pops a number of matrices.";
    MTX_STORE      = 0x13, "MTX_STORE",       1, [17; 4],          0, None,     "Writes a stack slot.";
    MTX_RESTORE    = 0x14, "MTX_RESTORE",     1, [36, 36, 36, 18], 0, None,     "Reads a stack slot.";
    MTX_IDENTITY   = 0x15, "MTX_IDENTITY",    0, [19, 19, 19, 1],  0, None,     "Loads the identity.";
    MTX_LOAD_4X4   = 0x16, "MTX_LOAD_4x4",   16, [34, 34, 34, 26], 0, None,     "Loads a 4x4 matrix.";
    MTX_LOAD_4X3   = 0x17, "MTX_LOAD_4x3",   12, [30, 30, 30, 19], 0, None,     "Loads a 4x3 matrix.";
    MTX_MULT_4X4   = 0x18, "MTX_MULT_4x4",   16, [35, 35, 65, 33], 0, None,     "Multiplies by a 4x4 matrix.";
    MTX_MULT_4X3   = 0x19, "MTX_MULT_4x3",   12, [35, 35, 65, 33], 0, None,     "Multiplies by a 4x3 matrix.";
    MTX_MULT_3X3   = 0x1A, "MTX_MULT_3x3",    9, [35, 35, 65, 33], 0, None,     "Multiplies by a 3x3 matrix.";
    MTX_SCALE      = 0x1B, "MTX_SCALE",       3, [35, 35, 35, 33], 0, None,     "Scales, but not the vector matrix.";
    MTX_TRANS      = 0x1C, "MTX_TRANS",       3, [35, 35, 65, 33], 0, None,     "Translates.";
    COLOR          = 0x20, "COLOR",           1, [1; 4],           2, None,     "Sets the vertex colour.";
    NORMAL         = 0x21, "NORMAL",          1, [2; 4],           0, None,     "Sets the vertex colour by lighting.";
    TEXCOORD       = 0x22, "TEXCOORD",        1, [1; 4],           0, None,     "Sets the texture coordinate.";
    VTX_16         = 0x23, "VTX_16",          2, [5; 4],           0, None,     "A vertex of 4.12 coordinates.";
    VTX_10         = 0x24, "VTX_10",          1, [4; 4],           0, None,     "A vertex of 4.6 coordinates.";
    VTX_XY         = 0x25, "VTX_XY",          1, [4; 4],           0, None,     "A vertex that keeps the last z.";
    VTX_XZ         = 0x26, "VTX_XZ",          1, [4; 4],           0, None,     "A vertex that keeps the last y.";
    VTX_YZ         = 0x27, "VTX_YZ",          1, [4; 4],           0, None,     "A vertex that keeps the last x.";
    VTX_DIFF       = 0x28, "VTX_DIFF",        1, [4; 4],           0, None,     "A vertex relative to the last.";
    POLYGON_ATTR   = 0x29, "POLYGON_ATTR",    1, [1; 4],           4, None,     "Sets attributes for the next list.";
    TEXIMAGE_PARAM = 0x2A, "TEXIMAGE_PARAM",  1, [1; 4],           4, None,     "Chooses the texture.";
    PLTT_BASE      = 0x2B, "PLTT_BASE",       1, [1; 4],           4, None,     "Chooses the palette.";
    DIF_AMB        = 0x30, "DIF_AMB",         1, [4; 4],           2, None,     "Sets diffuse and ambient colours.";
    SPE_EMI        = 0x31, "SPE_EMI",         1, [4; 4],           2, None,     "Sets specular and emission colours.";
    LIGHT_VECTOR   = 0x32, "LIGHT_VECTOR",    1, [6; 4],           2, Some(8),  "Aims a light.";
    LIGHT_COLOR    = 0x33, "LIGHT_COLOR",     1, [2; 4],           4, None,     "Sets a light's colour.";
    SHININESS      = 0x34, "SHININESS",      32, [32; 4],          4, None,     "Loads the shininess table.";
    BEGIN_VTXS     = 0x40, "BEGIN_VTXS",      1, [1; 4],           4, Some(0),  "Starts a list of polygons.";
    END_VTXS       = 0x41, "END_VTXS",        0, [1; 4],           4, None,     "Does nothing.";
    SWAP_BUFFERS   = 0x50, "SWAP_BUFFERS",    1, [325; 4],         0, None,     "Ends the frame at the next blank.";
    VIEWPORT       = 0x60, "VIEWPORT",        1, [1; 4],           4, None,     "Sets the viewport.";
    BOX_TEST       = 0x70, "BOX_TEST",        3, [257; 4],         4, Some(10), "Tests whether a box is in view.";
    POS_TEST       = 0x71, "POS_TEST",        2, [7; 4],           4, None,     "Transforms a position.";
    VEC_TEST       = 0x72, "VEC_TEST",        1, [5; 4],           2, None,     "Transforms a direction.";
}

impl Opcode {
    /// The command's row of the table.
    #[inline]
    pub fn command(self) -> &'static Command {
        &TABLE[self.0 as usize]
    }

    /// The number of parameter words.
    #[inline]
    pub const fn parameters(self) -> usize {
        let counts = &PARAMETERS;
        counts[self.0 as usize] as usize
    }

    /// The command with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|opcode| opcode.command().name.eq_ignore_ascii_case(name))
    }

    /// The register offset of the command's own port.
    #[inline]
    pub const fn port(self) -> u32 {
        register::GXFIFO + 4 * self.0 as u32
    }

    /// The opcode whose port is at this register offset.
    #[inline]
    pub const fn from_port(offset: u32) -> Option<Self> {
        match offset {
            register::FIRST_PORT..=register::LAST_PORT => Some(Self(((offset - register::GXFIFO) / 4) as u8)),
            _ => None,
        }
    }

    /// Whether the command submits a vertex.
    #[inline]
    pub const fn is_vertex(self) -> bool {
        self.0 >= Self::VTX_16.0 && self.0 <= Self::VTX_DIFF.0
    }
}

impl fmt::Debug for Opcode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.command().name {
            "" => write!(formatter, "{:#04x}", self.0),
            name => formatter.write_str(name),
        }
    }
}
