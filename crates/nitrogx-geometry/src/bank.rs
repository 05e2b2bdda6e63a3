//! The bank of polygon and vertex RAM that is being filled.
//!
//! New vertices wait in clip space on a stage, and reach the list in batches through the viewport.

use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Lanes, MAX_LANES};
use nitrogx_types::{Polygon, PolygonList, Vertex, kernel};

use crate::lighting::NormalQueue;
use crate::viewport::{W_MASK, project};

const BATCH: usize = 256;
const CAPACITY: usize = BATCH + 2 * MAX_LANES;

/// Stored vertices that have not been through the viewport. See [`project`] for the layout.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Stage {
    positions: [[i32; 4]; CAPACITY],
    details: [[i32; 4]; CAPACITY],
    count: usize,
    /// How many vertices are known to have a colour and not a ticket.
    colored: usize,
    /// How many of the list's last polygons these vertices belong to.
    polygons: usize,
}

impl Default for Stage {
    fn default() -> Self {
        Self { positions: [[0; 4]; _], details: [[0; 4]; _], count: 0, colored: 0, polygons: 0 }
    }
}

impl Stage {
    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.count >= BATCH
    }

    /// Room for the next polygon's positions and details. They count once it is [`store`](Self::store)d.
    #[inline(always)]
    pub(crate) fn next_corners(&mut self) -> (&mut [[i32; 4]], &mut [[i32; 4]]) {
        let room = self.count % BATCH..self.count % BATCH + Polygon::MAX_CORNERS;
        (&mut self.positions[room.clone()], &mut self.details[room])
    }

    /// Whether the next polygon's corners all have a w above `limit`, and all fall on one pixel.
    #[cold]
    #[inline(never)]
    pub(crate) fn is_far_dot<S: Simd>(&self, simd: S, corners: usize, limit: i32) -> bool {
        const WHOLE_PIXELS: i32 = !(((1 << Vertex::SUBPIXEL_BITS) - 1) * 0x1_0001);
        let (positions, details) = (&self.positions[self.count..], &self.details[self.count..]);
        positions[..corners].iter().all(|[.., w]| w & W_MASK > limit)
            && kernel!(simd, {
                let mut pixels = [0; MAX_LANES];
                for at in (0..corners).step_by(S::LANES) {
                    simd.store(&mut pixels, at, project(simd, &positions[at..], &details[at..])[0] & WHOLE_PIXELS);
                }
                pixels[..corners].iter().all(|&pixel| pixel == pixels[0])
            })
    }

    /// Adds the next polygon to the list.
    #[inline(always)]
    pub(crate) fn store(&mut self, list: &mut PolygonList, polygon: Polygon) {
        list.polygons.push(Polygon { first_vertex: (list.vertices.len() + self.count) as u16, ..polygon });
        self.count += usize::from(polygon.vertex_count);
        self.polygons += 1;
    }

    #[inline(always)]
    pub(crate) fn redeem(&mut self, normals: &NormalQueue) {
        for [shade, ..] in &mut self.details[self.colored..self.count] {
            normals.redeem(shade);
        }
        self.colored = self.count;
    }

    /// Moves the vertices, which must all have their colours, into the list, and completes their polygons.
    #[inline(never)]
    pub(crate) fn flush<S: Simd>(&mut self, simd: S, list: &mut PolygonList) {
        kernel!(simd, {
            for at in (0..self.count).step_by(S::LANES) {
                let vertices = project(simd, &self.positions[at..], &self.details[at..]);
                simd.store_groups(self.positions[at..].as_flattened_mut(), vertices);
            }
            list.vertices.extend_from_slice(bytemuck::cast_slice(&self.positions[..self.count]));
            let first = list.polygons.len() - self.polygons;
            for polygon in &mut list.polygons[first..] {
                let vertices = &list.vertices[polygon.first_vertex.into()..];
                // Spelling out the two usual counts unrolls them.
                match polygon.vertex_count {
                    3 => polygon.measure(&vertices[..3]),
                    4 => polygon.measure(&vertices[..4]),
                    count => polygon.measure(&vertices[..count.into()]),
                }
            }
            (self.count, self.colored, self.polygons) = (0, 0, 0);
        });
    }
}
