//! Shapes for a picture larger than the console's.
//!
//! Most polygons move to the finer grid by their sub-pixel positions. Two kinds would go wrong that way:
//!
//! - **Sprites.** 2D art counts on the console's rounding to meet its neighbours and to stay within its texels. A
//!   sprite keeps the console's arithmetic, and each of its pixels is enlarged.
//! - **Lines, dots and wireframes** have no area, and would be one fine pixel thick. Each edge becomes a thin quad.

use alloc::vec::Vec;

use nitrogx_types::{Polygon, PolygonFlags, PolygonList, TextureFormat, Vertex};

use crate::Scale;
use crate::shape::{Shape, ShapeFlags};
use crate::style::TileFlags;

const PIXEL: i32 = 1 << Vertex::SUBPIXEL_BITS;

#[derive(Debug, Default)]
pub(crate) struct Upscaler {
    /// The vertices of the smooth shapes. Their positions are signed whole pixels.
    pub(crate) vertices: Vec<Vertex>,
    is_sprite: Vec<bool>,
    /// The sprites' corners, sorted. Other polygons' vertices at these points snap with them, so that no crack opens.
    sprite_corners: Vec<u32>,
    scale: i32,
}

fn point(vertex: &Vertex) -> [i32; 2] {
    vertex.position.map(i32::from)
}

fn corner_key(vertex: &Vertex) -> u32 {
    bytemuck::cast(vertex.position)
}

fn edges(vertices: &[Vertex]) -> impl Iterator<Item = (&Vertex, &Vertex)> {
    vertices.iter().zip(vertices.iter().skip(1).chain(vertices.first()))
}

/// How a polygon's outline lies on the screen.
#[derive(Clone, Copy, PartialEq)]
enum Outline {
    /// Every edge is level or upright.
    Rectangle,
    /// All but this one are.
    HalfRectangle([u32; 2]),
    Other,
}

/// The outline of a polygon that looks like 2D art: it lies flat in an orthographic view, or shows a texel a pixel.
fn sprite_outline(polygon: &Polygon, vertices: &[Vertex]) -> Outline {
    let is_one_to_one = |(a, b): (&Vertex, &Vertex)| {
        let pixels = (point(a)[0] - point(b)[0]).abs() + (point(a)[1] - point(b)[1]).abs();
        let texels: i32 = (0..2).map(|axis| (i32::from(a.texcoord[axis]) - i32::from(b.texcoord[axis])).abs()).sum();
        a.w == b.w && (pixels - texels * (PIXEL / 16)).abs() <= PIXEL
    };
    let is_textured = polygon.texture.format() != TextureFormat::None;
    if !(polygon.flags.contains(PolygonFlags::ORTHOGRAPHIC) || is_textured && edges(vertices).all(is_one_to_one)) {
        return Outline::Other;
    }
    let mut slanted = edges(vertices).filter(|(a, b)| (0..2).all(|axis| a.position[axis] != b.position[axis]));
    match (slanted.next(), slanted.next()) {
        (None, _) => Outline::Rectangle,
        (Some((a, b)), None) => {
            let (a, b) = (corner_key(a), corner_key(b));
            Outline::HalfRectangle([a.min(b), a.max(b)])
        }
        _ => Outline::Other,
    }
}

/// Whether a polygon is a line or a dot: its vertices huddle at two points, or lie exactly on one line.
fn has_no_area(vertices: &[Vertex]) -> bool {
    let is_near = |a: &Vertex, b: &Vertex| (0..2).all(|axis| (point(a)[axis] - point(b)[axis]).abs() <= PIXEL / 16);
    let first = &vertices[0];
    let Some(far) = vertices.iter().find(|vertex| !is_near(vertex, first)) else { return true };
    let from_first = |vertex: &Vertex, axis: usize| i64::from(point(vertex)[axis] - point(first)[axis]);
    let is_in_line = |v: &Vertex| from_first(v, 0) * from_first(far, 1) == from_first(v, 1) * from_first(far, 0);
    vertices.iter().all(|vertex| is_near(vertex, first) || is_near(vertex, far) || is_in_line(vertex))
}

impl Upscaler {
    /// Finds the sprites: rectangles, and pairs of halves that came one after the other.
    pub(crate) fn start_frame(&mut self, list: &PolygonList, scale: Scale) {
        self.scale = scale.factor() as i32;
        self.vertices.clear();
        self.vertices.reserve(PolygonList::MAX_VERTICES);
        self.is_sprite.clear();
        self.is_sprite.reserve(PolygonList::MAX_POLYGONS);
        let mut previous = Outline::Other;
        for polygon in &list.polygons {
            let outline = sprite_outline(polygon, list.vertices_of(polygon));
            let completes_pair = matches!(outline, Outline::HalfRectangle(_)) && outline == previous;
            if let Some(partner) = self.is_sprite.last_mut() {
                *partner |= completes_pair;
            }
            self.is_sprite.push(completes_pair || outline == Outline::Rectangle);
            previous = outline;
        }

        self.sprite_corners.clear();
        self.sprite_corners.reserve(PolygonList::MAX_VERTICES);
        if self.is_sprite.contains(&false) {
            let sprites = list.polygons.iter().zip(&self.is_sprite).filter(|(_, is_sprite)| **is_sprite);
            self.sprite_corners.extend(sprites.flat_map(|(polygon, _)| list.vertices_of(polygon)).map(corner_key));
            self.sprite_corners.sort_unstable();
        }
    }

    /// Adds the shapes that stand for a native one.
    pub(crate) fn add(&mut self, polygon: usize, native: Shape, all_vertices: &[Vertex], shapes: &mut Vec<Shape>) {
        let vertices = native.vertices(all_vertices);
        if self.is_sprite[polygon] {
            shapes.push(native);
        } else if native.paint.flags.contains(TileFlags::WIREFRAME) || has_no_area(vertices) {
            self.add_lines(native, vertices, shapes);
        } else {
            let first = self.vertices.len();
            for vertex in vertices {
                self.push(vertex, self.fine_point(vertex));
            }
            shapes.push(self.finish(native, first));
        }
    }

    fn fine_point(&self, vertex: &Vertex) -> [i32; 2] {
        let snaps = self.sprite_corners.binary_search(&corner_key(vertex)).is_ok();
        point(vertex).map(|place| (if snaps { place & -PIXEL } else { place }) * self.scale / PIXEL)
    }

    fn push(&mut self, vertex: &Vertex, point: [i32; 2]) {
        self.vertices.push(Vertex { position: point.map(|place| place as u16), ..*vertex });
    }

    /// The smooth shape whose vertices run from `first` to the last one pushed.
    fn finish(&self, native: Shape, first: usize) -> Shape {
        let rows = || self.vertices[first..].iter().map(|vertex| vertex.position[1] as i16);
        let (top, top_vertex) = rows().zip(0..).min().unwrap_or_default();
        let mut flags = native.flags | ShapeFlags::SMOOTH;
        flags.set(ShapeFlags::FLAT, rows().all(|row| row == top));
        Shape {
            first_vertex: first as u32,
            first_row: top,
            end_row: rows().fold(top + 1, i16::max),
            vertex_count: rows().len() as u8,
            top_vertex,
            flags,
            ..native
        }
    }

    fn add_lines(&mut self, mut native: Shape, vertices: &[Vertex], shapes: &mut Vec<Shape>) {
        native.flags = (native.flags & !ShapeFlags::ALL_EDGES) | ShapeFlags::COUNTER_CLOCKWISE;
        let mut previous = None;
        for (from, to) in edges(vertices) {
            let (start, end) = (self.fine_point(from), self.fine_point(to));
            // A line's way back covers the same pixels.
            if start != end && previous != Some((end, start)) {
                previous = Some((start, end));
                shapes.push(self.line(native, (from, start), (to, end)));
            }
        }
        if previous.is_none() {
            let dot = (&vertices[0], self.fine_point(&vertices[0]));
            shapes.push(self.line(native, dot, dot));
        }
    }

    /// A counter-clockwise quad along a line, one native pixel thick and at least one long.
    fn line(&mut self, native: Shape, a: (&Vertex, [i32; 2]), b: (&Vertex, [i32; 2])) -> Shape {
        let along = usize::from((a.1[1] - b.1[1]).abs() >= (a.1[0] - b.1[0]).abs());
        let ((first, mut start), (last, mut end)) = if a.1[along] <= b.1[along] { (a, b) } else { (b, a) };
        let shortfall = (self.scale - (end[along] - start[along])).max(0);
        start[along] -= shortfall / 2;
        end[along] += shortfall - shortfall / 2;

        // Going down, the left side comes first; going right, the lower side.
        let (before, after) = (-(self.scale / 2), self.scale - self.scale / 2);
        let (near, far) = if along == 1 { (before, after) } else { (after, before) };
        let first_vertex = self.vertices.len();
        for (vertex, mut point, offset) in
            [(first, start, near), (last, end, near), (last, end, far), (first, start, far)]
        {
            point[1 - along] += offset;
            self.push(vertex, point);
        }
        self.finish(native, first_vertex)
    }
}
