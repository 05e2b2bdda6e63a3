//! The alpha, depth and stencil tests, blending, and the writes to both layers.

use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Ints, Lanes, Mask};
use nitrogx_types::{DisplayControl, PolygonAttributes, kernel};

use super::queue::Queue;
use super::shade;
use crate::band::Job;
use crate::color::{ALPHA_SHIFT, Channels, RGB, SOLID, mix};
use crate::inspect::Inspection;
use crate::planes::attribute::{
    FOG, OPAQUE_ID, OPAQUE_ID_SHIFT, TRANSLUCENT, TRANSLUCENT_ID, TRANSLUCENT_ID_SHIFT, WRITES_DEPTH,
};
use crate::planes::{Layer, Tile, View, choose, key};
use crate::stencil;
use crate::style::{Landing, Style};

/// What became of a tile's pixels. Only a debugger looks.
pub(crate) struct Landed<S: Simd> {
    pub(crate) passes_stencil: Mask<S>,
    /// Whether it passed the depth test on the top layer, or else on the second.
    pub(crate) passes_depth: Mask<S>,
    pub(crate) passes_alpha: Mask<S>,
    pub(crate) wrote_top: Mask<S>,
    pub(crate) wrote_second: Mask<S>,
}

/// How a polygon's pixels are tested and blended.
#[derive(Clone, Copy)]
struct Rules {
    /// The largest colour word that fails the alpha test.
    alpha_limit: i32,
    /// For the depth-equal test, how far apart depths may be.
    depth_margin: Option<i32>,
    is_shadow: bool,
    may_be_translucent: bool,
    is_blending: bool,
}

impl Rules {
    #[inline(always)]
    fn new(job: &Job<'_>, landing: Landing) -> Self {
        let registers = &job.scene.registers;
        Self {
            alpha_limit: (i32::from(registers.alpha_threshold()) << ALPHA_SHIFT) | RGB,
            depth_margin: None,
            is_shadow: false,
            may_be_translucent: landing != Landing::Opaque,
            is_blending: registers.control.contains(DisplayControl::BLENDING),
        }
    }

    /// With the rules that only some polygons have.
    #[inline(always)]
    fn of(self, style: &Style, job: &Job<'_>) -> Self {
        let margin = if job.scene.polygons.w_buffering { 0xFF } else { 0x200 };
        let depth_margin = style.attributes.contains(PolygonAttributes::DEPTH_EQUAL).then_some(margin);
        Self { depth_margin, is_shadow: style.uses_stencil(), ..self }
    }

    #[inline(always)]
    fn passes_depth<S: Simd>(self, key: Ints<S>, stored: Ints<S>) -> Mask<S> {
        match self.depth_margin {
            None => key.simd_lt(stored),
            Some(margin) => ((key >> key::DEPTH_SHIFT) - (stored >> key::DEPTH_SHIFT)).abs().simd_le(margin),
        }
    }
}

/// Lands every tile in the queue, in order.
#[inline(always)]
pub(super) fn land<S: Simd>(
    simd: S,
    queue: &Queue,
    job: &Job<'_>,
    view: &mut View<'_>,
    inspection: &mut Option<&mut Inspection>,
) {
    match (queue.landing, job.plan.is_layered) {
        (Landing::Opaque, false) => land_plain::<S, false, false>(simd, queue, job, view),
        (Landing::Opaque, true) => land_plain::<S, true, false>(simd, queue, job, view),
        (Landing::Blended, false) => land_plain::<S, false, true>(simd, queue, job, view),
        (Landing::Blended, true) => land_plain::<S, true, true>(simd, queue, job, view),
        (Landing::General, _) => land_general(simd, queue, job, view, inspection),
        (Landing::Mask, _) => land_masks(simd, queue, job, view, inspection),
    }
}

#[inline(never)]
fn land_plain<S: Simd, const LAYERED: bool, const BLENDED: bool>(
    simd: S,
    queue: &Queue,
    job: &Job<'_>,
    view: &mut View<'_>,
) {
    kernel!(simd, {
        let rules = Rules::new(job, if BLENDED { Landing::Blended } else { Landing::Opaque });
        let (view, has_effects) = (&mut view.reborrow(), queue.has_effects);
        for (head, words) in queue.tiles::<S>() {
            let tile = Queue::read(simd, words);
            let color = if has_effects {
                shade::shade(simd, &tile, &job.plan.styles[usize::from(head.style)], &job.toon_table)
            } else {
                shade::modulate(simd, &tile)
            };
            let new = Layer { color, key: tile.key, attributes: tile.attributes };
            land_tile(simd, view, head.place as usize, new, rules, LAYERED);
        }
    });
}

#[inline(never)]
fn land_general<S: Simd>(
    simd: S,
    queue: &Queue,
    job: &Job<'_>,
    view: &mut View<'_>,
    inspection: &mut Option<&mut Inspection>,
) {
    kernel!(simd, {
        let (view, rules) = (&mut view.reborrow(), Rules::new(job, Landing::General));
        for (head, words) in queue.tiles::<S>() {
            let (tile, style) = (Queue::read(simd, words), &job.plan.styles[usize::from(head.style)]);
            let new = Layer {
                color: shade::shade(simd, &tile, style, &job.toon_table),
                key: tile.key,
                attributes: tile.attributes,
            };
            let place = head.place as usize;
            let before = inspection.is_some().then(|| view.top.load(simd, place));
            let landed = land_tile(simd, view, place, new, rules.of(style, job), job.plan.is_layered);
            if let (Some(inspection), Some(before)) = (inspection.as_mut(), before) {
                let texel = style.texture.map(|_| shade::texel(&tile));
                let colors = (shade::vertex_color(simd, &tile), texel);
                inspection.note_pixels::<S>(
                    head.polygon,
                    place,
                    [new, before, view.top.load(simd, place)],
                    colors,
                    &landed,
                );
            }
        }
    });
}

#[inline(always)]
fn land_tile<S: Simd>(
    simd: S,
    view: &mut View<'_>,
    place: usize,
    new: Tile<S>,
    rules: Rules,
    is_layered: bool,
) -> Landed<S> {
    let (mut may_touch_top, mut may_touch_second) = (simd.mask(true), simd.mask(true));
    if rules.is_shadow {
        let bits = simd.load(view.stencil, place);
        (may_touch_top, may_touch_second) = (simd.has(bits, stencil::TOP), simd.has(bits, stencil::SECOND));
    }
    let top = view.top.load(simd, place);
    let passes_alpha = new.color.simd_gt(rules.alpha_limit);
    let passes_top = may_touch_top & rules.passes_depth::<S>(new.key, top.key);
    // It is the pixel's alpha that counts here, not the polygon's.
    let is_solid = if rules.may_be_translucent { new.color.simd_ge(SOLID) } else { simd.mask(true) };
    let solid = Layer { key: new.key | key::DRAWN, ..new };
    let (no, on_top) = (simd.mask(false), passes_top & passes_alpha);
    let mut landed = Landed {
        passes_stencil: may_touch_top,
        passes_depth: passes_top,
        passes_alpha,
        wrote_top: on_top & is_solid,
        wrote_second: no,
    };

    // Only an edge pixel has a second layer under it.
    if is_layered && (top.attributes | simd.when(landed.wrote_top, new.attributes)).simd_lt(0).any_true() {
        let mut second = view.second.load(simd, place);
        let has_second = may_touch_second & top.attributes.simd_lt(0);
        let passes_second = has_second & !passes_top & rules.passes_depth::<S>(new.key, second.key);
        let on_second = passes_second & passes_alpha;
        landed.passes_stencil |= has_second;
        landed.passes_depth |= passes_second;
        landed.wrote_second = on_second & is_solid;
        if rules.may_be_translucent {
            // A translucent pixel that passes on top reaches the second layer too, with no test of its own.
            let (blended, wrote) = blend(simd, second, solid, !is_solid & (on_second | (on_top & has_second)), rules);
            second = blended;
            landed.wrote_second |= wrote;
        }
        let pushes_down = landed.wrote_top & new.attributes.simd_lt(0);
        view.second.store(simd, place, choose::<S>(pushes_down, top, choose::<S>(on_second & is_solid, solid, second)));
    }

    let mut result = choose::<S>(landed.wrote_top, solid, top);
    if rules.may_be_translucent {
        let (blended, wrote) = blend(simd, result, solid, on_top & !is_solid, rules);
        result = blended;
        landed.wrote_top |= wrote;
    }
    view.top.store(simd, place, result);
    landed
}

/// Lays translucent pixels over a layer, and answers which of the `wanted` ones did land.
#[inline(always)]
fn blend<S: Simd>(simd: S, old: Tile<S>, new: Tile<S>, wanted: Mask<S>, rules: Rules) -> (Tile<S>, Mask<S>) {
    // A polygon ID blends onto a pixel only once, and a shadow does not fall on its own ID.
    let id = new.attributes & OPAQUE_ID;
    let mark = (id >> (OPAQUE_ID_SHIFT - TRANSLUCENT_ID_SHIFT)) | TRANSLUCENT;
    let mut lands = wanted & (old.attributes & (TRANSLUCENT | TRANSLUCENT_ID)).simd_ne(mark);
    if rules.is_shadow {
        lands &= (old.attributes & (TRANSLUCENT | OPAQUE_ID)).simd_ne(id);
    }

    let mut color = new.color;
    if rules.is_blending {
        let weight = old.color.simd_gt(RGB).select((new.color >> ALPHA_SHIFT) + 1, simd.int(32));
        let weights = simd.halves(weight | (weight << 16));
        color = mix(simd, old.color, new.color, Channels { red_blue: weights, green_alpha: weights }, 5);
    }
    let blended = Layer {
        color: (color & RGB) | (old.color.max(new.color) & !RGB),
        key: simd.has(new.attributes, WRITES_DEPTH).select(new.key, old.key) & !key::BACK,
        attributes: (old.attributes & (new.attributes | !FOG) & !TRANSLUCENT_ID) | mark,
    };
    (choose::<S>(lands, blended, old), lands)
}

/// A mask marks the layers on which it *fails* the depth test: those that lie in front of the volume's far side.
#[inline(never)]
fn land_masks<S: Simd>(
    simd: S,
    queue: &Queue,
    job: &Job<'_>,
    view: &mut View<'_>,
    inspection: &mut Option<&mut Inspection>,
) {
    kernel!(simd, {
        let (view, rules, registers) = (&mut view.reborrow(), Rules::new(job, Landing::Mask), &job.scene.registers);
        let has_second_layer =
            registers.control.intersects(DisplayControl::ANTIALIASING | DisplayControl::EDGE_MARKING);
        for (head, words) in queue.tiles::<S>() {
            let (style, place) = (&job.plan.styles[usize::from(head.style)], head.place as usize);
            let (key, rules, top) = (Queue::read(simd, words).key, rules.of(style, job), view.top.load(simd, place));
            let alpha = if style.is_wireframe { 31 } else { style.attributes.alpha() };
            let passes_alpha = simd.mask(i32::from(alpha) << ALPHA_SHIFT > rules.alpha_limit);
            let marks = key.simd_ne(key::NONE) & passes_alpha;
            let (wrote_top, mut wrote_second) = (marks & !rules.passes_depth::<S>(key, top.key), simd.mask(false));
            if has_second_layer {
                let second = simd.load(view.second.key, place);
                wrote_second = marks & top.attributes.simd_lt(0) & !rules.passes_depth::<S>(key, second);
            }
            let bits = wrote_top.select(simd.int(stencil::TOP), simd.load(view.stencil, place));
            simd.store(view.stencil, place, bits | simd.when(wrote_second, simd.int(stencil::SECOND)));
            if let Some(inspection) = inspection {
                let landed =
                    Landed { passes_stencil: marks, passes_depth: !wrote_top, passes_alpha, wrote_top, wrote_second };
                inspection.note_mask::<S>(head.polygon, place, key, top, &landed);
            }
        }
    });
}
