//! The named fields of each command and register.

use nitrogx::gxd::Width;
use nitrogx::{Opcode, register};

use super::field::Field;
use super::field::Kind::{Address, Binary, Choice, Direction, Fixed, Flag, Signed, Unsigned};
use super::place::Place;

/// How parameter words are written.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// Each word as one number.
    Words,
    /// Each word as a 20.12 number, in rows of this many.
    Matrix(usize),
    /// Fields of up to three words, the first word lowest.
    Fields(&'static [Field]),
}

/// Each row is a field's name, its first bit, its number of bits and its kind.
macro_rules! fields {
    ($($name:ident $low:literal $count:literal $kind:expr),*) => {
        Layout::Fields(&[$(Field { name: stringify!($name), low: $low, count: $count, kind: $kind }),*])
    };
}

const MATRIX_MODES: &[&str] = &["projection", "position", "position_vector", "texture"];
const PRIMITIVES: &[&str] = &["triangles", "quads", "triangle_strip", "quad_strip"];
const POLYGON_MODES: &[&str] = &["modulate", "decal", "toon", "shadow"];
const SIZES: &[&str] = &["8", "16", "32", "64", "128", "256", "512", "1024"];
const FORMATS: &[&str] = &["none", "a3i5", "palette4", "palette16", "palette256", "compressed", "a5i3", "direct"];
const SOURCES: &[&str] = &["raw", "texcoord", "normal", "vertex"];

const COLOR: Layout = fields!(r 0 5 Unsigned, g 5 5 Unsigned, b 10 5 Unsigned);
const POLYGON_ATTR: Layout = fields!(
    lights 0 4 Binary, mode 4 2 Choice(POLYGON_MODES), back 6 1 Flag, front 7 1 Flag, translucent_depth 11 1 Flag,
    clip_far 12 1 Flag, far_dots 13 1 Flag, depth_equal 14 1 Flag, fog 15 1 Flag, alpha 16 5 Unsigned, id 24 6 Unsigned
);
const TEXIMAGE_PARAM: Layout = fields!(
    address 0 16 Address(8), repeat_s 16 1 Flag, repeat_t 17 1 Flag, flip_s 18 1 Flag, flip_t 19 1 Flag,
    width 20 3 Choice(SIZES), height 23 3 Choice(SIZES), format 26 3 Choice(FORMATS), transparent_zero 29 1 Flag,
    source 30 2 Choice(SOURCES)
);
const DIF_AMB: Layout = fields!(
    diffuse_r 0 5 Unsigned, diffuse_g 5 5 Unsigned, diffuse_b 10 5 Unsigned, set_color 15 1 Flag,
    ambient_r 16 5 Unsigned, ambient_g 21 5 Unsigned, ambient_b 26 5 Unsigned
);
const SPE_EMI: Layout = fields!(
    specular_r 0 5 Unsigned, specular_g 5 5 Unsigned, specular_b 10 5 Unsigned, shininess_table 15 1 Flag,
    emission_r 16 5 Unsigned, emission_g 21 5 Unsigned, emission_b 26 5 Unsigned
);
const BOX_TEST: Layout = fields!(
    x 0 16 Fixed(12), y 16 16 Fixed(12), z 32 16 Fixed(12),
    width 48 16 Fixed(12), height 64 16 Fixed(12), depth 80 16 Fixed(12)
);
const DISP3DCNT: Layout = fields!(
    texturing 0 1 Flag, highlight 1 1 Flag, alpha_test 2 1 Flag, blending 3 1 Flag, antialiasing 4 1 Flag,
    edge_marking 5 1 Flag, fog_alpha_only 6 1 Flag, fog 7 1 Flag, fog_shift 8 4 Unsigned, underflow 12 1 Flag,
    ram_overflow 13 1 Flag, rear_bitmap 14 1 Flag
);
const CLEAR_COLOR: Layout =
    fields!(r 0 5 Unsigned, g 5 5 Unsigned, b 10 5 Unsigned, fog 15 1 Flag, alpha 16 5 Unsigned, id 24 6 Unsigned);

impl Layout {
    pub(super) fn of_command(opcode: Opcode) -> Self {
        match opcode {
            Opcode::MTX_MODE => fields!(mode 0 2 Choice(MATRIX_MODES)),
            Opcode::MTX_POP => fields!(count 0 6 Signed),
            Opcode::MTX_STORE | Opcode::MTX_RESTORE => fields!(slot 0 5 Unsigned),
            Opcode::MTX_LOAD_4X4 | Opcode::MTX_MULT_4X4 => Self::Matrix(4),
            Opcode::MTX_LOAD_4X3 | Opcode::MTX_MULT_4X3 | Opcode::MTX_MULT_3X3 => Self::Matrix(3),
            Opcode::MTX_SCALE | Opcode::MTX_TRANS => fields!(x 0 32 Fixed(12), y 32 32 Fixed(12), z 64 32 Fixed(12)),
            Opcode::COLOR => COLOR,
            Opcode::NORMAL | Opcode::VEC_TEST => fields!(x 0 10 Direction, y 10 10 Direction, z 20 10 Direction),
            Opcode::TEXCOORD => fields!(s 0 16 Fixed(4), t 16 16 Fixed(4)),
            Opcode::VTX_16 | Opcode::POS_TEST => fields!(x 0 16 Fixed(12), y 16 16 Fixed(12), z 32 16 Fixed(12)),
            Opcode::VTX_10 => fields!(x 0 10 Fixed(6), y 10 10 Fixed(6), z 20 10 Fixed(6)),
            Opcode::VTX_XY => fields!(x 0 16 Fixed(12), y 16 16 Fixed(12)),
            Opcode::VTX_XZ => fields!(x 0 16 Fixed(12), z 16 16 Fixed(12)),
            Opcode::VTX_YZ => fields!(y 0 16 Fixed(12), z 16 16 Fixed(12)),
            Opcode::VTX_DIFF => fields!(x 0 10 Fixed(12), y 10 10 Fixed(12), z 20 10 Fixed(12)),
            Opcode::POLYGON_ATTR => POLYGON_ATTR,
            Opcode::TEXIMAGE_PARAM => TEXIMAGE_PARAM,
            Opcode::PLTT_BASE => fields!(base 0 13 Address(1)),
            Opcode::DIF_AMB => DIF_AMB,
            Opcode::SPE_EMI => SPE_EMI,
            Opcode::LIGHT_VECTOR => {
                fields!(light 30 2 Unsigned, x 0 10 Direction, y 10 10 Direction, z 20 10 Direction)
            }
            Opcode::LIGHT_COLOR => fields!(light 30 2 Unsigned, r 0 5 Unsigned, g 5 5 Unsigned, b 10 5 Unsigned),
            Opcode::BEGIN_VTXS => fields!(primitive 0 2 Choice(PRIMITIVES)),
            Opcode::SWAP_BUFFERS => fields!(manual_sort 0 1 Flag, w_buffer 1 1 Flag),
            Opcode::VIEWPORT => fields!(x1 0 8 Unsigned, y1 8 8 Unsigned, x2 16 8 Unsigned, y2 24 8 Unsigned),
            Opcode::BOX_TEST => BOX_TEST,
            _ => Self::Words,
        }
    }

    /// A write has fields if it starts a register and covers it. One that covers several entries of a table has none.
    pub(super) fn of_write(place: Place, width: Width) -> Self {
        let Some(natural) = place.width().filter(|natural| natural.bytes() <= width.bytes()) else {
            return Self::Words;
        };
        match place.0 {
            register::BG0HOFS => fields!(x 0 9 Signed),
            register::DISP3DCNT => DISP3DCNT,
            register::POWCNT1 => fields!(rendering 2 1 Flag, geometry 3 1 Flag),
            register::CLEAR_COLOR => CLEAR_COLOR,
            register::CLRIMAGE_OFFSET => fields!(x 0 8 Unsigned, y 8 8 Unsigned),
            register::FOG_COLOR => fields!(r 0 5 Unsigned, g 5 5 Unsigned, b 10 5 Unsigned, alpha 16 5 Unsigned),
            register::EDGE_COLOR..register::ALPHA_TEST_REF | register::TOON_TABLE..register::GXFIFO
                if width == natural =>
            {
                COLOR
            }
            _ => Self::Words,
        }
    }
}
