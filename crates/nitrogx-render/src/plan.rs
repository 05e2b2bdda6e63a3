//! The work that is done once a frame, before any band is drawn.

use alloc::vec::Vec;
use core::ops::Range;

use nitrogx_types::{DisplayControl, PolygonList};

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
    /// How many of the first shapes give the same picture in any order.
    pub(crate) unordered: usize,
    /// Whether pixels need edge flags and a second layer.
    pub(crate) is_layered: bool,
    pub(crate) stencil: StencilPlan,
    pub(crate) upscaler: Upscaler,
    pub(crate) cache: Cache,
    style_of_polygon: Vec<u16>,
}

impl Plan {
    /// `inspected` holds the places in the drawing order to keep, for a frame that is being inspected.
    pub(crate) fn prepare(&mut self, scene: &Scene, scale: Scale, inspected: Option<&Range<usize>>) {
        self.scale = scale;
        self.decode_styles(scene);
        if inspected.is_some() {
            for style in self.styles.iter_mut().filter(|style| style.landing != Landing::Mask) {
                style.landing = Landing::General;
            }
        }
        self.list_shapes(&scene.polygons, inspected.unwrap_or(&(0..usize::MAX)));

        // A wireframe needs edge flags to leave its middle out, and a debugger shows them. The second layer that
        // comes with them stays unseen.
        self.is_layered =
            scene.registers.control.intersects(DisplayControl::ANTIALIASING | DisplayControl::EDGE_MARKING)
                || inspected.is_some()
                || self.styles.iter().any(|style| style.is_wireframe);
        let styles = &self.styles;
        let is_opaque = |shape: &&Shape| styles[usize::from(shape.style)].landing == Landing::Opaque;
        self.unordered = self.shapes.iter().take_while(is_opaque).count();
        self.stencil.prepare(&self.shapes, styles, scale, scene.stencil.after_mask);
    }

    /// Makes one style for each run of like polygons, and gets the textures that are worth it decoded.
    fn decode_styles(&mut self, scene: &Scene) {
        let list = &scene.polygons;
        self.cache.start_frame(&scene.memory);
        self.styles.clear();
        self.styles.reserve(PolygonList::MAX_POLYGONS);
        self.style_of_polygon.resize(PolygonList::MAX_POLYGONS, 0);
        let mut previous = None;
        let mut undecoded = None;
        for (polygon, style_index) in list.polygons.iter().zip(&mut self.style_of_polygon) {
            let settings = Some((polygon.attributes, polygon.texture, polygon.palette));
            if previous != settings {
                previous = settings;
                let mut style = Style::new(polygon, &scene.registers);
                undecoded = None;
                if let Some(entry) = style.texture.map(|texture| self.cache.find(texture)) {
                    style.sampler.start = self.cache.start(entry).unwrap_or(0) as i32;
                    style.is_direct = style.sampler.start == 0;
                    undecoded = style.is_direct.then_some(entry);
                }
                self.styles.push(style);
            }
            *style_index = self.styles.len() as u16 - 1;
            if let Some(entry) = undecoded.filter(|_| is_on_screen(polygon)) {
                let rows = usize::from(polygon.bottom - polygon.top).max(1);
                let pixels = rows * widest_span(list.vertices_of(polygon)) * self.scale.factor().pow(2);
                self.cache.demand(entry, pixels, &scene.memory);
                undecoded = undecoded.filter(|_| self.cache.start(entry).is_none());
            }
        }
        for style in self.styles.iter_mut().filter(|style| style.is_direct) {
            if let Some(start) = style.texture.and_then(|texture| {
                let entry = self.cache.find(texture);
                self.cache.start(entry)
            }) {
                (style.sampler.start, style.is_direct) = (start as i32, false);
            }
        }
    }

    fn list_shapes(&mut self, list: &PolygonList, kept: &Range<usize>) {
        self.shapes.clear();
        self.shapes.reserve(PolygonList::MAX_POLYGONS);
        if self.scale != Scale::NATIVE {
            self.upscaler.start_frame(list, self.scale);
        }
        for &index in list.order.iter().take(kept.end).skip(kept.start) {
            let polygon = &list.polygons[usize::from(index)];
            if !is_on_screen(polygon) {
                continue;
            }
            let mut shape = Shape::of(polygon, index, self.scale.factor());
            shape.style = self.style_of_polygon[usize::from(index)];
            let style = &self.styles[usize::from(shape.style)];
            shape.flags.set(ShapeFlags::ALL_EDGES, style.fills_all_edges);
            if self.scale == Scale::NATIVE {
                self.shapes.push(shape);
            } else {
                self.upscaler.add(shape, list.vertices_of(polygon), style.is_wireframe, &mut self.shapes);
            }
        }
    }
}
