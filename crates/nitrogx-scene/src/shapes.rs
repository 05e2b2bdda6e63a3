//! Meshes that scenes keep needing.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use nitrogx::{ONE, Primitive};

use crate::{Scene, Style, Vertex};

impl Scene {
    /// Draws a rectangle in [`screen_space`](Self::screen_space), one texel to a pixel, facing the viewer.
    pub fn sprite(&mut self, style: Style, [left, top]: [i32; 2], [width, height]: [i32; 2], z: f32) {
        let corner = |[x, y]: [i32; 2]| Vertex::pixel(left + x, top + y, z).texcoord([x as f32, y as f32]);
        self.draw(style, Primitive::Quads, [[0, 0], [0, height], [width, height], [width, 0]].map(corner));
    }

    /// Draws `columns` by `rows` quads as strips, from a function of a corner's column and row. It faces the viewer
    /// when columns go right and rows go up.
    pub fn grid(&mut self, style: Style, [columns, rows]: [usize; 2], corner: impl Fn(usize, usize) -> Vertex) {
        for row in 0..rows {
            let mut strip: Vec<_> =
                (0..=columns).flat_map(|column| [corner(column, row + 1), corner(column, row)]).collect();
            // A quad's first three vertices give its facing, so they must not include a pole twice.
            if corner(0, row).position.abs_diff_eq(corner(columns.min(1), row).position, 1.0 / ONE as f32) {
                strip.reverse();
            }
            self.draw(style, Primitive::QuadStrip, strip);
        }
    }

    /// Spins a profile of (radius, height) points, lowest first, about the y axis, with smooth normals.
    ///
    /// s goes once round and t from the last point to the first, over `texels`.
    pub fn lathe(&mut self, style: Style, sides: usize, profile: &[[f32; 2]], texels: [f32; 2]) {
        let Some(last) = profile.len().checked_sub(1) else { return };
        let point = |row: usize| Vec2::from(profile[row.min(last)]);
        self.grid(style, [sides, last], |column, row| {
            let around = Vec2::from_angle(TAU * (column % sides) as f32 / sides as f32);
            let spin = |point: Vec2| Vec3::new(point.x * around.y, point.y, point.x * around.x);
            let normal = -(point(row + 1) - point(row.saturating_sub(1))).perp().normalize();
            let fraction = Vec2::new(column as f32 / sides as f32, 1.0 - row as f32 / last as f32);
            Vertex::at(spin(point(row))).normal(spin(normal)).texcoord(fraction * Vec2::from(texels))
        });
    }

    /// Draws a sphere of radius 1, as a [`lathe`](Self::lathe) with half as many rows as sides.
    pub fn sphere(&mut self, style: Style, sides: usize, texels: [f32; 2]) {
        let rows = sides / 2;
        let point = |row| Vec2::from_angle(PI * (row as f32 / rows as f32 - 0.5)).to_array();
        self.lathe(style, sides, &(0..=rows).map(point).collect::<Vec<_>>(), texels);
    }

    /// Draws the closed solid that a flat convex outline sweeps along `extent`, with flat normals.
    ///
    /// With an outline of the caster and an extent along the light, this is a [`shadow`](Self::shadow) volume.
    ///
    /// # Panics
    /// If the outline has fewer than three points.
    pub fn prism(&mut self, style: Style, outline: &[Vec3], extent: Vec3) {
        let mut near = outline.to_vec();
        if normal_of(&near).dot(extent) > 0.0 {
            near.reverse();
        }
        let far: Vec<Vec3> = near.iter().rev().map(|&point| point + extent).collect();
        self.face(style, &near);
        self.face(style, &far);
        for (&from, &to) in near.iter().zip(near.iter().cycle().skip(1)) {
            self.face(style, &[to, from, from + extent, to + extent]);
        }
    }

    /// Draws a flat convex polygon of any number of points. It has a normal only if the style has lights, so an unlit
    /// one keeps the current colour.
    ///
    /// # Panics
    /// If it has fewer than three points.
    pub fn face(&mut self, style: Style, points: &[Vec3]) {
        let (normal, lit) = (normal_of(points), style.attributes.lights() != 0);
        let corner = |index: usize| Vertex::at(points[index.min(points.len() - 1)]);
        let first = if lit { corner(0).normal(normal) } else { corner(0) };
        let fan = (1..points.len() - 1).step_by(2).flat_map(|at| [first, corner(at), corner(at + 1), corner(at + 2)]);
        self.draw(style, Primitive::Quads, fan);
    }
}

fn normal_of(points: &[Vec3]) -> Vec3 {
    (points[1] - points[0]).cross(points[2] - points[0]).normalize_or_zero()
}
