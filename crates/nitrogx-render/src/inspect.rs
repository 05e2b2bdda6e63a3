//! What a debugger learns from watching the kernels draw a frame.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Ints, Lanes};
use nitrogx_types::{HEIGHT, Pixel, WIDTH};

use crate::final_pass::FinalPass;
use crate::planes::{Layer, Planes, STRIP, Tile, attribute, key};
use crate::raster::Landed;
use crate::{Picture, stencil};

/// Which way an edge pixel faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeFacing {
    /// A steep edge.
    Sideways,
    /// A shallow top edge, or the first row.
    Up,
    /// A shallow bottom edge, or the last row.
    Down,
}

/// One layer of one pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LayerPixel {
    /// Its colour.
    pub color: Pixel,
    /// Its 24-bit depth.
    pub depth: u32,
    /// The ID of the last solid pixel, or of the rear plane.
    pub opaque_id: u8,
    /// The ID of the last translucent pixel since then.
    pub translucent_id: Option<u8>,
    /// Whether fog applies.
    pub fog: bool,
    /// Whether a front-facing pixel of equal depth would pass.
    pub back_facing: bool,
    /// Set on an edge pixel.
    pub edge: Option<EdgeFacing>,
    /// 0 to 31. It is 31 off an edge.
    pub coverage: u8,
}

/// What became of a polygon's pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It was written or blended. The second layer lies under edge pixels.
    Wrote {
        /// To the top layer.
        top: bool,
        /// To the second layer.
        second: bool,
    },
    /// A shadow mask's pixel, which sets the stencil for each layer on which it fails the depth test.
    Masked {
        /// For the top layer.
        top: bool,
        /// For the second layer.
        second: bool,
    },
    /// A shadow's pixel where the stencil is clear.
    FailedStencil,
    /// It failed the depth test.
    FailedDepth,
    /// Its alpha is 0, or not above the alpha test's.
    FailedAlpha,
    /// It is translucent, and its polygon ID is already there.
    SameId,
}

/// One polygon's pixel at the watched place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fragment {
    /// The polygon's index in [`PolygonList::polygons`](nitrogx_types::PolygonList::polygons).
    pub polygon: usize,
    /// Its 24-bit depth.
    pub depth: u32,
    /// The interpolated vertex colour, with the polygon's alpha. A shadow mask has none.
    pub vertex_color: Option<Pixel>,
    /// The texel, if there is a texture.
    pub texel: Option<Pixel>,
    /// The shaded colour. A shadow mask has none.
    pub color: Option<Pixel>,
    /// What became of it.
    pub verdict: Verdict,
    /// The top layer before it.
    pub before: LayerPixel,
    /// The top layer after it.
    pub after: LayerPixel,
}

/// A pixel on its way through the final pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FinalPixel {
    /// The top layer, when all polygons have been drawn.
    pub top: LayerPixel,
    /// The second layer, under an edge pixel.
    pub second: Option<LayerPixel>,
    /// The stencil bits of the top and the second layer that the row's last mask left.
    pub stencil: [bool; 2],
    /// How many polygons covered it, whatever became of their pixels.
    pub overdraw: u16,
    /// Whether edge marking drew an outline here.
    pub is_marked: bool,
    /// The colour after edge marking.
    pub after_marking: Pixel,
    /// The fog's weight, out of 128.
    pub fog_density: u8,
    /// The colour after fog.
    pub after_fog: Pixel,
    /// The colour after antialiasing: the picture's.
    pub output: Pixel,
}

/// A native frame, taken apart. Its coordinates are those before `BG0HOFS` scrolls the picture.
#[derive(Debug)]
pub struct Inspection {
    /// The frame.
    pub picture: Picture,
    /// Every pixel, row by row.
    pub pixels: Vec<FinalPixel>,
    /// The watched pixel's fragments, in order.
    pub history: Vec<Fragment>,
    watched: Option<[usize; 2]>,
    /// Where each strip of the current band starts in the planes, and its top row.
    band: Vec<(usize, usize)>,
}

fn pixel(word: i32) -> Pixel {
    Pixel::from_bits(word as u32)
}

fn layer_pixel<S: Simd>(tile: &Tile<S>, lane: usize) -> LayerPixel {
    let Layer { color, key, attributes } =
        Layer { color: tile.color[lane], key: tile.key[lane], attributes: tile.attributes[lane] };
    let (has, field) =
        (|bits: i32| attributes & bits != 0, |bits: i32| ((attributes & bits) >> bits.trailing_zeros()) as u8);
    let facing = match (has(attribute::FACES_UP), has(attribute::FACES_DOWN)) {
        (true, _) => EdgeFacing::Up,
        (_, true) => EdgeFacing::Down,
        _ => EdgeFacing::Sideways,
    };
    let coverage = ((attributes & attribute::COVERAGE) >> attribute::COVERAGE_SHIFT) as u8;
    LayerPixel {
        color: pixel(color),
        depth: (key >> key::DEPTH_SHIFT) as u32,
        opaque_id: field(attribute::OPAQUE_ID),
        translucent_id: has(attribute::TRANSLUCENT).then(|| field(attribute::TRANSLUCENT_ID)),
        fog: has(attribute::FOG),
        back_facing: key & key::BACK != 0,
        edge: has(attribute::EDGE).then_some(facing),
        coverage: if has(attribute::EDGE) { coverage } else { 31 },
    }
}

impl Inspection {
    pub(crate) fn new(watched: Option<[usize; 2]>) -> Self {
        let pixels = vec![FinalPixel::default(); WIDTH * HEIGHT];
        Self { picture: Picture::default(), pixels, history: Vec::new(), watched, band: Vec::new() }
    }

    pub(crate) fn start_band(&mut self, planes: &Planes, strips: &Range<usize>) {
        self.band = strips.clone().map(|strip| (planes.origin_of(Some(strip)), strip * STRIP)).collect();
    }

    /// Counts a tile's pixels as overdraw, and answers which lane is the watched pixel.
    fn cover(&mut self, place: usize, keys: &[i32]) -> Option<usize> {
        let &(origin, top) = self.band.iter().find(|(origin, _)| (*origin..origin + WIDTH * STRIP).contains(&place))?;
        let mut watched = None;
        for lane in (0..keys.len()).filter(|&lane| keys[lane] != key::NONE) {
            let (x, y) = ((place - origin + lane) / STRIP, top + lane % STRIP);
            self.pixels[y * WIDTH + x].overdraw += 1;
            watched = watched.or((self.watched == Some([x, y])).then_some(lane));
        }
        watched
    }

    #[cold]
    pub(crate) fn note_pixels<S: Simd>(
        &mut self,
        polygon: usize,
        place: usize,
        [new, before, after]: [Tile<S>; 3],
        (vertex_color, texel): (Ints<S>, Option<Ints<S>>),
        landed: &Landed<S>,
    ) {
        let Some(lane) = self.cover(place, new.key.as_slice()) else { return };
        let verdict = match (landed.wrote_top.test(lane), landed.wrote_second.test(lane)) {
            _ if !landed.passes_stencil.test(lane) => Verdict::FailedStencil,
            _ if !landed.passes_depth.test(lane) => Verdict::FailedDepth,
            _ if !landed.passes_alpha.test(lane) => Verdict::FailedAlpha,
            (false, false) => Verdict::SameId,
            (top, second) => Verdict::Wrote { top, second },
        };
        self.history.push(Fragment {
            polygon,
            depth: layer_pixel::<S>(&new, lane).depth,
            vertex_color: Some(pixel(vertex_color[lane])),
            texel: texel.map(|texel| pixel(texel[lane])),
            color: Some(pixel(new.color[lane])),
            verdict,
            before: layer_pixel::<S>(&before, lane),
            after: layer_pixel::<S>(&after, lane),
        });
    }

    #[cold]
    pub(crate) fn note_mask<S: Simd>(
        &mut self,
        polygon: usize,
        place: usize,
        keys: Ints<S>,
        top: Tile<S>,
        landed: &Landed<S>,
    ) {
        let Some(lane) = self.cover(place, keys.as_slice()) else { return };
        let masked = Verdict::Masked { top: landed.wrote_top.test(lane), second: landed.wrote_second.test(lane) };
        let (verdict, top) =
            (if landed.passes_alpha.test(lane) { masked } else { Verdict::FailedAlpha }, layer_pixel::<S>(&top, lane));
        let depth = (keys[lane] >> key::DEPTH_SHIFT) as u32;
        self.history.push(Fragment {
            polygon,
            depth,
            vertex_color: None,
            texel: None,
            color: None,
            verdict,
            before: top,
            after: top,
        });
    }

    pub(crate) fn note_strip(&mut self, final_pass: &FinalPass, planes: &mut Planes, strip: usize) {
        // At the scalar level a tile is one column.
        type Scalar = fearless_simd::Fallback;
        let (simd, around, view) = (Scalar::new(), final_pass.surroundings(planes, strip), planes.view());
        for x in 0..WIDTH {
            let (steps, at) = (final_pass.finish_tile(simd, &view, &around, x * STRIP), around.origin + x * STRIP);
            let (top, second, bits) =
                (view.top.load(simd, at), view.second.load(simd, at), simd.load(view.stencil, at));
            for lane in 0..STRIP {
                let (noted, top) =
                    (&mut self.pixels[(strip * STRIP + lane) * WIDTH + x], layer_pixel::<Scalar>(&top, lane));
                *noted = FinalPixel {
                    top,
                    second: top.edge.map(|_| layer_pixel::<Scalar>(&second, lane)),
                    stencil: [stencil::TOP, stencil::SECOND].map(|bit| bits[lane] & bit != 0),
                    overdraw: noted.overdraw,
                    is_marked: steps.is_marked.test(lane),
                    after_marking: pixel(steps.marked[lane]),
                    fog_density: steps.fog_density[lane] as u8,
                    after_fog: pixel(steps.fogged[lane]),
                    output: pixel(steps.output[lane]),
                };
            }
        }
    }
}
