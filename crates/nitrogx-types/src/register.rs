//! Register offsets: the ARM9 address less `0x0400_0000`.

macro_rules! registers {
    ($($name:ident = $offset:literal, $size:literal, $doc:literal;)*) => {
        $(#[doc = $doc] pub const $name: u32 = $offset;)*

        /// The name, offset and size in bytes of every register but the command ports.
        pub const ALL: &[(&str, u32, u32)] = &[$((stringify!($name), $offset, $size)),*];
    };
}

registers! {
    BG0HOFS         = 0x010,  2, "Scrolls the 3D picture sideways.";
    DISP3DCNT       = 0x060,  2, "The rendering engine's switches.";
    POWCNT1         = 0x304,  2, "Bit 2 powers the rendering engine, and bit 3 the geometry engine.";
    RDLINES_COUNT   = 0x320,  1, "The fewest rows that were buffered during the last frame, less 2.";
    EDGE_COLOR      = 0x330, 16, "Eight colours for edge marking.";
    ALPHA_TEST_REF  = 0x340,  1, "The alpha that a pixel must exceed.";
    CLEAR_COLOR     = 0x350,  4, "The rear plane's colour, fog flag, alpha and polygon ID.";
    CLEAR_DEPTH     = 0x354,  2, "The rear plane's depth.";
    CLRIMAGE_OFFSET = 0x356,  2, "Scrolls the rear bitmap.";
    FOG_COLOR       = 0x358,  4, "The fog's colour and alpha.";
    FOG_OFFSET      = 0x35C,  2, "The depth at which fog starts.";
    FOG_TABLE       = 0x360, 32, "32 fog densities.";
    TOON_TABLE      = 0x380, 64, "32 colours for toon and highlight shading.";
    GXFIFO          = 0x400, 64, "Takes packed commands, at any of its sixteen words.";
    GXSTAT          = 0x600,  4, "The geometry engine's status.";
    RAM_COUNT       = 0x604,  4, "How many polygons and vertices are stored.";
    DISP_1DOT_DEPTH = 0x610,  2, "The depth beyond which a polygon of one dot is dropped.";
    POS_RESULT      = 0x620, 16, "The result of `POS_TEST`.";
    VEC_RESULT      = 0x630,  6, "The result of `VEC_TEST`.";
    CLIPMTX_RESULT  = 0x640, 64, "The clip matrix.";
    VECMTX_RESULT   = 0x680, 36, "The vector matrix's upper 3x3 entries.";
}

/// The first byte of the command ports.
pub const FIRST_PORT: u32 = 0x440;
/// The last byte of the command ports.
pub const LAST_PORT: u32 = 0x5CB;

/// Whether the 3D hardware listens at this offset.
///
/// It shares `BG0HOFS` and `POWCNT1` with the 2D engine, so a host passes writes to those two on to both, and
/// answers reads of them itself.
#[inline]
pub const fn is_3d(offset: u32) -> bool {
    matches!(offset, 0x010..=0x011 | 0x060..=0x063 | 0x304..=0x307 | 0x320..=0x6A3)
}
