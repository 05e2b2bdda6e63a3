//! Edge marking, fog and antialiasing, which turn a strip of the planes into rows of the picture.

use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Ints, Lanes, Mask};
use nitrogx_types::{DisplayControl, RenderRegisters, kernel};

use crate::Scale;
use crate::color::{ALPHA_SHIFT, Channels, ColorTable, RGB, mix};
use crate::planes::{Layer, Planes, STRIP, Tile, View, attribute, key};

/// The final pass's settings.
#[derive(Debug)]
pub(crate) struct FinalPass {
    control: DisplayControl,
    scale: Scale,
    edge_colors: ColorTable<16>,
    fog_color: i32,
    fog_offset: i32,
    fog_densities: [u8; 32],
    blank: Layer<i32>,
}

/// A tile after each step. All but the last are for a debugger.
pub(crate) struct Steps<S: Simd> {
    pub(crate) is_marked: Mask<S>,
    pub(crate) marked: Ints<S>,
    pub(crate) fog_density: Ints<S>,
    pub(crate) fogged: Ints<S>,
    pub(crate) output: Ints<S>,
}

/// Finds, for each lane of a tile, the pixel some rows above or below. That lies in one of two strips.
#[derive(Clone, Copy, Default)]
struct Neighbor {
    /// Where the tile of column 0 starts, as seen through each strip.
    origins: [usize; 2],
    /// -1 for the rows that take the first.
    uses_first: [i32; STRIP],
}

impl Neighbor {
    fn new(planes: &Planes, strip: usize, rows_down: isize, scale: Scale) -> Self {
        let (strips_down, shift) =
            (rows_down.div_euclid(STRIP as isize), rows_down.rem_euclid(STRIP as isize) as usize);
        let origin =
            |down| planes.origin_of(strip.checked_add_signed(down).filter(|&other| other < scale.height() / STRIP));
        Self {
            origins: [origin(strips_down) + shift, origin(strips_down + 1) + shift - STRIP],
            uses_first: core::array::from_fn(|row| -i32::from(row + shift < STRIP)),
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, plane: &[i32], place: usize) -> Ints<S> {
        let uses_first = Mask::<S>::from_vector(simd.repeat(self.uses_first));
        uses_first.select(simd.load(plane, self.origins[0] + place), simd.load(plane, self.origins[1] + place))
    }
}

/// Where a strip and its neighbours lie in the planes. A neighbour is one native pixel away.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    pub(crate) origin: usize,
    above: Neighbor,
    below: Neighbor,
}

impl FinalPass {
    pub(crate) fn new(registers: &RenderRegisters, scale: Scale) -> Self {
        Self {
            control: registers.control,
            scale,
            edge_colors: ColorTable::new(|index| registers.edge_color(index)),
            fog_color: registers.fog_color().to_bits() as i32,
            fog_offset: i32::from(registers.fog_offset()) * 0x200,
            fog_densities: core::array::from_fn(|index| registers.fog_density(index)),
            blank: crate::rear_plane::plain(registers),
        }
    }

    /// How many strips above and below a strip must have been drawn before it can be finished.
    pub(crate) fn reach(&self) -> usize {
        if self.control.contains(DisplayControl::EDGE_MARKING) { self.scale.factor().div_ceil(STRIP) } else { 0 }
    }

    pub(crate) fn surroundings(&self, planes: &Planes, strip: usize) -> Surroundings {
        let (origin, distance) = (planes.origin_of(Some(strip)), self.scale.factor() as isize);
        let neighbor = |rows_down| {
            if self.reach() > 0 { Neighbor::new(planes, strip, rows_down, self.scale) } else { Neighbor::default() }
        };
        Surroundings { origin, above: neighbor(-distance), below: neighbor(distance) }
    }

    /// Writes a strip's four rows.
    #[inline(never)]
    pub(crate) fn finish_strip<S: Simd>(&self, simd: S, planes: &mut Planes, strip: usize, rows: &mut [i32]) {
        const EFFECTS: DisplayControl =
            DisplayControl::EDGE_MARKING.union(DisplayControl::FOG).union(DisplayControl::ANTIALIASING);
        kernel!(simd, {
            let (width, around) = (self.scale.width(), self.surroundings(planes, strip));
            let drawn = planes.slots[planes.slot_of(strip)].drawn.in_groups(S::LANES);
            let Layer { color, key, attributes } = self.blank;
            let blank = Layer { color: simd.int(color), key: simd.int(key), attributes: simd.int(attributes) };
            let blank = self.fog(simd, blank).0;
            for row in rows.chunks_exact_mut(width) {
                for x in (0..drawn.start).step_by(S::LANES) {
                    simd.store(row, x, blank);
                }
                for x in (drawn.end..width).step_by(S::LANES) {
                    simd.store(row, x, blank);
                }
            }

            let view = planes.view();
            for x in drawn.step_by(S::LANES) {
                let mut tiles = [blank; STRIP];
                for (index, tile) in tiles.iter_mut().enumerate() {
                    let place = x * STRIP + index * S::LANES;
                    *tile = if self.control.intersects(EFFECTS) {
                        self.finish_tile(simd, &view, &around, place).output
                    } else {
                        simd.load(view.top.color, around.origin + place)
                    };
                }
                for (y, pixels) in simd.ungroup(tiles).into_iter().enumerate() {
                    simd.store(rows, y * width + x, pixels);
                }
            }
        });
    }

    /// `place` counts from the strip's column 0.
    #[inline(always)]
    pub(crate) fn finish_tile<S: Simd>(
        &self,
        simd: S,
        view: &View<'_>,
        around: &Surroundings,
        place: usize,
    ) -> Steps<S> {
        let mut top = view.top.load(simd, around.origin + place);
        let is_edge = top.attributes.simd_lt(0);
        let has_edges = is_edge.any_true();
        let mut is_marked = simd.mask(false);
        if has_edges && self.control.contains(DisplayControl::EDGE_MARKING) {
            is_marked = is_edge & self.stands_out(simd, view, around, place, top);
            top = self.mark(simd, view, around, place, top, is_marked);
        }
        let (fogged, fog_density) = self.fog(simd, top);
        let mut output = fogged;
        if has_edges && self.control.contains(DisplayControl::ANTIALIASING) {
            let behind = self.fog(simd, view.second.load(simd, around.origin + place)).0;
            let coverage = (top.attributes & attribute::COVERAGE) >> attribute::COVERAGE_SHIFT;
            output = is_edge.select(antialias(simd, fogged, behind, coverage), fogged);
        }
        Steps { is_marked, marked: top.color, fog_density, fogged, output }
    }

    /// Whether one of a pixel's four neighbours has another opaque ID and lies deeper.
    #[inline(always)]
    fn stands_out<S: Simd>(
        &self,
        simd: S,
        view: &View<'_>,
        around: &Surroundings,
        place: usize,
        top: Tile<S>,
    ) -> Mask<S> {
        let (at, sideways) = (around.origin + place, self.scale.factor() * STRIP);
        let (keys, attributes) = (&*view.top.key, &*view.top.attributes);
        let neighbors = [
            (simd.load(keys, at - sideways), simd.load(attributes, at - sideways)),
            (simd.load(keys, at + sideways), simd.load(attributes, at + sideways)),
            (around.above.load(simd, keys, place), around.above.load(simd, attributes, place)),
            (around.below.load(simd, keys, place), around.below.load(simd, attributes, place)),
        ];
        let mut stands_out = simd.mask(false);
        for (key, attributes) in neighbors {
            let is_deeper = key.simd_gt(top.key | (key::BACK | key::DRAWN));
            stands_out |= is_deeper & simd.has(attributes ^ top.attributes, attribute::OPAQUE_ID);
        }
        stands_out
    }

    #[inline(always)]
    fn mark<S: Simd>(
        &self,
        simd: S,
        view: &View<'_>,
        around: &Surroundings,
        place: usize,
        mut top: Tile<S>,
        is_marked: Mask<S>,
    ) -> Tile<S> {
        let own_color = top.color;
        if !self.control.contains(DisplayControl::ANTIALIASING) {
            // Edge marking fills every edge, so one polygon's bottom edge can cover the next one's top edge. Where it
            // is not marked, it gives way (console capture).
            let second = view.second.load(simd, around.origin + place);
            let faces_up = second.attributes & !around.below.load(simd, view.top.attributes, place);
            let gives_way = simd.has(top.attributes, attribute::FACES_DOWN) & simd.has(faces_up, attribute::FACES_UP);
            top.color = gives_way.select(second.color, own_color);
        }
        if is_marked.any_true() {
            let group = (top.attributes & attribute::OPAQUE_ID) >> (attribute::OPAQUE_ID_SHIFT + 3);
            top.color = is_marked.select(self.edge_colors.look_up(simd, group) | (own_color & !RGB), top.color);
            let half_covered = (top.attributes & !attribute::COVERAGE) | (16 << attribute::COVERAGE_SHIFT);
            top.attributes = is_marked.select(half_covered, top.attributes);
        }
        top
    }

    /// A layer's fogged colour, and the density out of 128.
    #[inline(always)]
    fn fog<S: Simd>(&self, simd: S, layer: Tile<S>) -> (Ints<S>, Ints<S>) {
        const STEP_BITS: u32 = 17;
        let is_foggy = simd.has(layer.attributes, attribute::FOG);
        if !self.control.contains(DisplayControl::FOG) || is_foggy.all_false() {
            return (layer.color, simd.int(0));
        }
        // A large shift overflows, and the fog starts over.
        let place = (((layer.key >> key::DEPTH_SHIFT) - self.fog_offset).max(0) >> 2) << self.control.fog_shift();
        let step = simd.shift_down(place, STEP_BITS).min(32);
        let (near, far) =
            (simd.look_up(&self.fog_densities, (step - 1).max(0)), simd.look_up(&self.fog_densities, step.min(31)));
        let density = near + (((far - near) * (place & ((1 << STEP_BITS) - 1))) >> STEP_BITS);
        // 127 counts as 128.
        let density = simd.when(is_foggy, density + ((density + 1) >> 7));
        let on_color = if self.control.contains(DisplayControl::FOG_ALPHA_ONLY) { simd.int(0) } else { density };
        (mix(simd, layer.color, simd.int(self.fog_color), Channels::weights(simd, on_color, density), 7), density)
    }
}

/// Coverage 0 gives the second layer whole. Otherwise a transparent second layer lends its alpha but not its colour.
#[inline(always)]
fn antialias<S: Simd>(simd: S, top: Ints<S>, behind: Ints<S>, coverage: Ints<S>) -> Ints<S> {
    let on_color = behind.simd_lt(1 << ALPHA_SHIFT).select(simd.int(32), coverage + 1);
    coverage.simd_eq(0).select(behind, mix(simd, behind, top, Channels::weights(simd, on_color, coverage + 1), 5))
}
