//! The sea, the surf, and land in the distance.

use glam::{Mat4, Vec2, Vec3};
use nitrogx::{PolygonAttributes, PolygonMode, Rgb5};

use super::island::coast;
use super::{Paints, circle, gradient, id, wave};
use crate::{Scene, Style, Vertex};

/// The sea is modelled this much smaller, to fit the range of a vertex.
const SCALE: f32 = 16.0;
const WATER: Style = Style::SOLID.with(PolygonAttributes::FOG).with(PolygonAttributes::CLIP_FAR).id(id::BACKDROP);

pub(super) fn draw(scene: &mut Scene, paints: &Paints, phase: f32) {
    scene.placed(Mat4::IDENTITY, Vec3::splat(SCALE), |scene| {
        // Far off, ripples would only flicker.
        let rippled = WATER.mode(PolygonMode::Decal).texture(paints.ripples);
        rings(scene, rippled, &[2.8, 3.9, 5.0, 7.0, 11.0, 18.0], phase);
        rings(scene, WATER, &[18.0, 118.0], phase);
    });
    surf(scene, paints, phase);
    for (x, z, width, height) in [(-11.0, -24.0, 4.0, 1.9), (-7.4, -27.0, 3.0, 1.1), (10.5, -18.0, 3.2, 1.3)] {
        scene.placed(Mat4::from_translation(Vec3::new(x, 0.0, z)), Vec3::new(width, height, width / 2.0), far_island);
    }
}

fn rings(scene: &mut Scene, style: Style, radii: &[f32], phase: f32) {
    const SIDES: usize = 16;
    scene.grid(style, [SIDES, radii.len() - 1], |column, row| {
        let point = circle((column % SIDES) as f32 / SIDES as f32) * radii[row];
        let swell = 0.07 * circle(phase + 0.17 * point.x + 0.13 * point.y);
        let color = gradient(&[[14, 30, 25], [3, 23, 26], [2, 17, 26], [2, 14, 25]], (radii[row] - 2.8) / 1.5);
        let vertex = Vertex::at(Vec3::new(point.x, 0.0, point.y) / SCALE).color(color);
        if style == WATER { vertex } else { vertex.texcoord((point + swell) * 26.0) }
    });
}

/// Waves that run up the beach: the texture matrix slides them along t.
fn surf(scene: &mut Scene, paints: &Paints, phase: f32) {
    const SIDES: usize = 24;
    let w_axis = Vec2::new(0.0, 16.0 * 64.0 * phase).extend(0.0).extend(1.0);
    scene.texture_matrix(Mat4 { w_axis, ..Mat4::IDENTITY });
    scene.color(Rgb5::new(31, 31, 31));
    // Alpha belongs to a polygon, so the waves fade in over three bands.
    for (band, alpha) in [30, 23, 11].into_iter().enumerate() {
        scene.grid(WATER.texture(paints.surf).alpha(alpha).id(id::FOAM), [SIDES, 1], |column, row| {
            let (turns, out) = ((column % SIDES) as f32 / SIDES as f32, (band + row) as f32);
            let position = coast(turns, 3.0 + 0.24 * out, 0.045);
            Vertex::at(position).texcoord([column as f32 * 32.0, 26.0 * out + 9.0 * wave(3.0 * turns)])
        });
    }
}

fn far_island(scene: &mut Scene) {
    let profile = [(1.0, 0.0), (0.66, 0.4), (0.36, 0.85), (0.0, 1.0)];
    scene.grid(WATER, [8, 3], |column, row| {
        let (around, (radius, height)) = (circle(column as f32 / 16.0), profile[row]);
        let color = gradient(&[[2, 7, 16], [5, 17, 13]], 0.4 + 0.5 * around.x + 0.2 * height);
        Vertex::at([-around.x * radius, height, around.y * radius]).color(color)
    });
}
