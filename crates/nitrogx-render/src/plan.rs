//! The work that is done once a frame, before any band is drawn.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::Zeroable;
use nitrogx_types::{PolygonList, VectorLevel};

use crate::shape::{Shape, ShapeFlags, is_on_screen, widest_span};
use crate::stencil::StencilPlan;
use crate::style::{Landing, Style};
use crate::texture::Cache;
use crate::upscale::Upscaler;
use crate::{Scale, Scene};

/// A frame's polygons, decoded. Every band reads it, from any thread.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub(crate) scale: Scale,
    pub(crate) styles: Vec<Style>,
    /// In drawing order.
    pub(crate) shapes: Vec<Shape>,
    /// Whether pixels need edge flags and a second layer.
    pub(crate) is_layered: bool,
    pub(crate) stencil: StencilPlan,
    pub(crate) upscaler: Upscaler,
    pub(crate) cache: Cache,
    style_of_polygon: Vec<u16>,
}

impl Plan {
    /// `inspected` holds the places in the drawing order to keep, for a frame that is being inspected.
    pub(crate) fn prepare(
        &mut self,
        level: VectorLevel,
        scene: &Scene,
        scale: Scale,
        inspected: Option<&Range<usize>>,
    ) {
        self.scale = scale;
        self.decode_styles(level, scene, inspected.is_some());
        if inspected.is_some() {
            for style in self.styles.iter_mut().filter(|style| !style.landing.uses_stencil()) {
                style.landing = Landing::General;
            }
        }
        self.list_shapes(&scene.polygons, inspected.unwrap_or(&(0..usize::MAX)));

        // A wireframe needs edge flags to leave its middle out, and a debugger shows them. The second layer that
        // comes with them stays unseen.
        self.is_layered = scene.registers.control.has_second_layer()
            || inspected.is_some()
            || self.styles.iter().any(Style::is_wireframe);
        // The leading opaque shapes give the same picture in any order. They are sorted down the screen, so last first
        // is mostly nearest first, and the depth test then rejects more.
        let unordered = self.shapes.partition_point(|shape| !shape.flags.contains(ShapeFlags::IN_TURN));
        self.shapes[..unordered].reverse();
        self.stencil.prepare(&self.shapes, scale, scene.stencil.after_mask);
    }

    /// Makes one style for each run of like polygons, and gets the textures that are worth it decoded.
    ///
    /// With `one_each`, a polygon's style has the polygon's own index, which is how a debugger knows whose a tile is.
    fn decode_styles(&mut self, level: VectorLevel, scene: &Scene, one_each: bool) {
        let list = &scene.polygons;
        self.cache.start_frame(&scene.memory);
        self.styles.clear();
        self.styles.reserve(PolygonList::MAX_POLYGONS);
        self.style_of_polygon.resize(PolygonList::MAX_POLYGONS, 0);
        let mut previous = None;
        let mut undecoded = None;
        for (polygon, style_index) in list.polygons.iter().zip(&mut self.style_of_polygon) {
            let settings = Some((polygon.attributes, polygon.texture, polygon.palette));
            if previous != settings || one_each {
                previous = settings;
                let mut style = Style::new(polygon, &scene.registers);
                undecoded = None;
                if let Some(entry) = style.texture.map(|texture| self.cache.find(texture)) {
                    match self.cache.start(entry) {
                        Some(start) => style.use_cache(start),
                        None => undecoded = Some(entry),
                    }
                }
                self.styles.push(style);
            }
            *style_index = self.styles.len() as u16 - 1;
            if let Some(entry) = undecoded.filter(|_| is_on_screen(polygon)) {
                let rows = usize::from(polygon.bottom - polygon.top).max(1);
                let pixels = rows * widest_span(list.vertices_of(polygon)) * self.scale.factor().pow(2);
                self.cache.demand(entry, pixels, &scene.memory, level);
                undecoded = undecoded.filter(|_| self.cache.start(entry).is_none());
            }
        }
        for style in self.styles.iter_mut().filter(|style| style.cached_at.is_none()) {
            let entry = style.texture.map(|texture| self.cache.find(texture));
            if let Some(start) = entry.and_then(|entry| self.cache.start(entry)) {
                style.use_cache(start);
            }
        }
    }

    fn list_shapes(&mut self, list: &PolygonList, kept: &Range<usize>) {
        let Self { scale, styles, shapes, upscaler, style_of_polygon, .. } = self;
        let places = &list.order[kept.start.min(list.order.len())..kept.end.max(kept.start).min(list.order.len())];
        let mut flags = ShapeFlags::empty();
        let native = places.iter().map(|&index| usize::from(index)).filter_map(|index| {
            let (polygon, style_index) = (&list.polygons[index], style_of_polygon[index]);
            let (mut shape, style) = (Shape::of(polygon, scale.factor()), &styles[usize::from(style_index)]);
            if style.landing != Landing::Opaque {
                flags |= ShapeFlags::IN_TURN;
            }
            flags.set(ShapeFlags::ALL_EDGES, style.fills_all_edges);
            (shape.paint, shape.flags) = (style.paint(style_index), shape.flags | flags);
            is_on_screen(polygon).then_some((index, shape))
        });
        if *scale == Scale::NATIVE {
            shapes.resize(places.len(), Shape::zeroed());
            let mut count = 0;
            for (_, shape) in native {
                shapes[count] = shape;
                count += 1;
            }
            shapes.truncate(count);
        } else {
            shapes.clear();
            upscaler.start_frame(list, *scale);
            native.for_each(|(index, shape)| upscaler.add(index, shape, &list.vertices, shapes));
        }
        shapes.reserve(PolygonList::MAX_POLYGONS.saturating_sub(shapes.len()));
    }
}
