//! The alpha, depth and stencil tests, blending, and the writes to both layers.

use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Ints, Lanes, Mask};
use nitrogx_types::{DisplayControl, PolygonAttributes, kernel};

use super::queue::{Queue, Queued};
use super::shade;
use crate::band::Job;
use crate::color::{ALPHA_SHIFT, Channels, RGB, SOLID};
use crate::inspect::Inspection;
use crate::planes::attribute::{
    FOG, OPAQUE_ID, OPAQUE_ID_SHIFT, TRANSLUCENT, TRANSLUCENT_ID, TRANSLUCENT_ID_SHIFT, WRITES_DEPTH,
};
use crate::planes::{Layer, Tile, View, choose, key};
use crate::stencil;
use crate::style::{Landing, Style, TileFlags};

/// What became of a tile's pixels. Only a debugger looks.
pub(crate) struct Landed<S: Simd> {
    pub(crate) passes_stencil: Mask<S>,
    /// Whether it passed the depth test on the top layer, or else on the second.
    pub(crate) passes_depth: Mask<S>,
    pub(crate) passes_alpha: Mask<S>,
    pub(crate) wrote_top: Mask<S>,
    pub(crate) wrote_second: Mask<S>,
}

/// A tile's shaded pixels.
#[derive(Clone, Copy)]
struct Incoming<S: Simd> {
    layer: Tile<S>,
    /// The layer's colours again, as blending takes them.
    channels: Channels<S>,
}

impl<S: Simd> Incoming<S> {
    #[inline(always)]
    fn new(simd: S, channels: Channels<S>, tile: &Queued<S>) -> Self {
        Self { layer: Layer { color: channels.pack(simd), key: tile.key, attributes: tile.attributes }, channels }
    }
}

/// How a polygon's pixels are tested and blended.
#[derive(Clone, Copy)]
struct Rules {
    /// The largest colour word that fails the alpha test.
    alpha_limit: i32,
    /// For the depth-equal test, how far apart depths may be.
    depth_margin: Option<i32>,
    is_shadow: bool,
    may_be_solid: bool,
    may_be_translucent: bool,
    /// The largest colour word that a translucent pixel replaces, and does not mix with.
    blending_limit: i32,
}

impl Rules {
    #[inline(always)]
    fn new(job: &Job<'_>, landing: Landing) -> Self {
        let registers = &job.scene.registers;
        Self {
            alpha_limit: (i32::from(registers.alpha_threshold()) << ALPHA_SHIFT) | RGB,
            depth_margin: None,
            is_shadow: false,
            may_be_solid: true,
            may_be_translucent: landing != Landing::Opaque,
            blending_limit: if registers.control.contains(DisplayControl::BLENDING) { RGB } else { i32::MAX },
        }
    }

    /// With the rules that only some polygons have.
    #[inline(always)]
    fn of(self, style: &Style, job: &Job<'_>) -> Self {
        let margin = if job.scene.polygons.w_buffering { 0xFF } else { 0x200 };
        let depth_margin = style.attributes.contains(PolygonAttributes::DEPTH_EQUAL).then_some(margin);
        Self { depth_margin, is_shadow: style.landing == Landing::Shadow, ..self }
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
    queue: &mut Queue,
    landing: Landing,
    job: &Job<'_>,
    view: &mut View<'_>,
    inspection: &mut Option<&mut Inspection>,
) {
    match (landing, job.plan.is_layered) {
        (Landing::Opaque, false) => land_plain::<S, false, false>(simd, queue, job, view),
        (Landing::Opaque, true) => land_plain::<S, true, false>(simd, queue, job, view),
        (Landing::Blended, false) => land_plain::<S, false, true>(simd, queue, job, view),
        (Landing::Blended, true) => land_plain::<S, true, true>(simd, queue, job, view),
        (Landing::General | Landing::Shadow, _) => land_general(simd, queue, job, view, inspection),
        (Landing::Mask, _) => land_masks(simd, queue, job, view, inspection),
    }
}

#[inline(never)]
fn land_plain<S: Simd, const LAYERED: bool, const BLENDED: bool>(
    simd: S,
    queue: &mut Queue,
    job: &Job<'_>,
    view: &mut View<'_>,
) {
    kernel!(simd, {
        let rules = Rules::new(job, if BLENDED { Landing::Blended } else { Landing::Opaque });
        let view = &mut view.reborrow();
        queue.visit(
            simd,
            job,
            #[inline(always)]
            |head, tile| {
                let color = if head.is(TileFlags::EFFECTS) {
                    Channels::unpack(simd, shade::shade(simd, &tile, &job.plan.styles[head.style()], &job.toon_table))
                } else {
                    shade::modulate(simd, &tile)
                };
                let new = Incoming::new(simd, color, &tile);
                if BLENDED && head.is(TileFlags::NEVER_SOLID) {
                    land_tile(simd, view, head.place(), new, Rules { may_be_solid: false, ..rules }, LAYERED);
                } else {
                    land_tile(simd, view, head.place(), new, rules, LAYERED);
                }
            },
        );
    });
}

#[inline(never)]
fn land_general<S: Simd>(
    simd: S,
    queue: &mut Queue,
    job: &Job<'_>,
    view: &mut View<'_>,
    inspection: &mut Option<&mut Inspection>,
) {
    kernel!(simd, {
        let (view, rules) = (&mut view.reborrow(), Rules::new(job, Landing::General));
        queue.visit(
            simd,
            job,
            #[inline(always)]
            |head, tile| {
                let style = &job.plan.styles[head.style()];
                let new = Incoming::new(
                    simd,
                    Channels::unpack(simd, shade::shade(simd, &tile, style, &job.toon_table)),
                    &tile,
                );
                let place = head.place();
                let before = inspection.is_some().then(|| view.top.load(simd, place));
                let landed = land_tile(simd, view, place, new, rules.of(style, job), job.plan.is_layered);
                if let (Some(inspection), Some(before)) = (inspection.as_mut(), before) {
                    let texel = style.texture.map(|_| shade::texel(&tile));
                    let colors = (shade::vertex_color(simd, &tile), texel);
                    inspection.note_pixels::<S>(
                        head.style(),
                        place,
                        [new.layer, before, view.top.load(simd, place)],
                        colors,
                        &landed,
                    );
                }
            },
        );
    });
}

#[inline(always)]
fn land_tile<S: Simd>(
    simd: S,
    view: &mut View<'_>,
    place: usize,
    incoming: Incoming<S>,
    rules: Rules,
    is_layered: bool,
) -> Landed<S> {
    let new = incoming.layer;
    let (mut may_touch_top, mut may_touch_second) = (simd.mask(true), simd.mask(true));
    if rules.is_shadow {
        let bits = simd.load(view.stencil, place);
        (may_touch_top, may_touch_second) = (simd.has(bits, stencil::TOP), simd.has(bits, stencil::SECOND));
    }
    let top = view.top.load(simd, place);
    let passes_alpha = new.color.simd_gt(rules.alpha_limit);
    let passes_top = may_touch_top & rules.passes_depth::<S>(new.key, top.key);
    // It is the pixel's alpha that counts here, not the polygon's.
    let is_solid = if rules.may_be_solid && rules.may_be_translucent {
        new.color.simd_ge(SOLID)
    } else {
        simd.mask(rules.may_be_solid)
    };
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
    if is_layered && (top.attributes | new.attributes).simd_lt(0).any_true() {
        let mut second = view.second.load(simd, place);
        let has_second = may_touch_second & top.attributes.simd_lt(0);
        let passes_second = has_second & !passes_top & rules.passes_depth::<S>(new.key, second.key);
        let on_second = passes_second & passes_alpha;
        landed.passes_stencil |= has_second;
        landed.passes_depth |= passes_second;
        landed.wrote_second = on_second & is_solid;
        if rules.may_be_translucent {
            // A translucent pixel that passes on top reaches the second layer too, with no test of its own.
            let (blended, wrote) =
                blend(simd, second, incoming, !is_solid & (on_second | (on_top & has_second)), rules);
            second = choose::<S>(wrote, blended, second);
            landed.wrote_second |= wrote;
        }
        let pushes_down = landed.wrote_top & new.attributes.simd_lt(0);
        view.second.store(simd, place, choose::<S>(pushes_down, top, choose::<S>(on_second & is_solid, solid, second)));
    }

    let mut result = choose::<S>(landed.wrote_top, solid, top);
    if rules.may_be_translucent {
        let (blended, wrote) = blend(simd, top, incoming, on_top & !is_solid, rules);
        result = choose::<S>(wrote, blended, result);
        landed.wrote_top |= wrote;
    }
    view.top.store(simd, place, result);
    landed
}

/// Lays translucent pixels over a layer, and answers which of the `wanted` ones may land.
#[inline(always)]
fn blend<S: Simd>(
    simd: S,
    old: Tile<S>,
    Incoming { layer: new, channels }: Incoming<S>,
    wanted: Mask<S>,
    rules: Rules,
) -> (Tile<S>, Mask<S>) {
    /// A byte shuffle that copies each lane's high half to its low half.
    const HIGH_HALVES: [i32; 4] = [0x0302_0302, 0x0706_0706, 0x0B0A_0B0A, 0x0F0E_0F0E];

    // A polygon ID blends onto a pixel only once, and a shadow does not fall on its own ID.
    let id = new.attributes & OPAQUE_ID;
    let mark = (id >> (OPAQUE_ID_SHIFT - TRANSLUCENT_ID_SHIFT)) | TRANSLUCENT;
    let mut lands = wanted & (old.attributes & (TRANSLUCENT | TRANSLUCENT_ID)).simd_ne(mark);
    if rules.is_shadow {
        lands &= (old.attributes & (TRANSLUCENT | OPAQUE_ID)).simd_ne(id);
    }

    // Alpha becomes the larger of the two. Over nothing, or with blending off, the colour is replaced.
    let alpha = simd.join(channels.green_alpha);
    let weight = simd.halves(alpha.swizzle_dyn_within_blocks(simd.repeat(HIGH_HALVES).to_bytes())) + 1;
    let mixed = Channels::unpack(simd, old.color)
        .toward(channels, Channels { red_blue: weight, green_alpha: weight }, 5)
        .pack(simd);
    let color = old.color.simd_gt(rules.blending_limit).select(mixed, new.color);
    let blended = Layer {
        color: (color & RGB) | (old.color.max(new.color) & !RGB),
        key: simd.has(new.attributes, WRITES_DEPTH).select(new.key, old.key) & !key::BACK,
        attributes: (old.attributes & (new.attributes | !FOG) & !TRANSLUCENT_ID) | mark,
    };
    (blended, lands)
}

/// A mask marks the layers on which it *fails* the depth test: those that lie in front of the volume's far side.
#[inline(never)]
fn land_masks<S: Simd>(
    simd: S,
    queue: &mut Queue,
    job: &Job<'_>,
    view: &mut View<'_>,
    inspection: &mut Option<&mut Inspection>,
) {
    kernel!(simd, {
        let (view, rules, registers) = (&mut view.reborrow(), Rules::new(job, Landing::Mask), &job.scene.registers);
        let has_second_layer = registers.control.has_second_layer();
        for (head, keys) in queue.keys::<S>() {
            let (style, place) = (&job.plan.styles[head.style()], head.place());
            let (key, rules, top) = (simd.load(keys, 0), rules.of(style, job), view.top.load(simd, place));
            let alpha = if style.is_wireframe() { 31 } else { style.attributes.alpha() };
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
                inspection.note_mask::<S>(head.style(), place, key, top, &landed);
            }
        }
    });
}
