//! The island: beach, cliff, meadow, trees and rocks.

use glam::{Mat4, Vec2, Vec3};
use nitrogx::{PolygonAttributes, Rgb5};

use super::{Paints, SUNLIGHT, cast_shadow, circle, id, toon, wave};
use crate::{Scene, Style, Texture, Vertex};

/// The height of the meadow's middle.
pub(super) const SUMMIT: f32 = 0.95;
const SIDES: usize = 24;

/// A point of the island's outline, grown to about `radius`, a fraction of a turn round from the front.
pub(super) fn coast(turns: f32, radius: f32, height: f32) -> Vec3 {
    let point = circle(turns) * radius * (1.0 + 0.06 * wave(3.0 * turns + 0.1) + 0.035 * wave(5.0 * turns + 0.4));
    Vec3::new(point.y, height, point.x * 0.9)
}

pub(super) fn draw(scene: &mut Scene, paints: &Paints, phase: f32) {
    let turns = |column: usize| (column % SIDES) as f32 / SIDES as f32;
    let sand =
        [(3.2, -0.02, Rgb5::new(26, 23, 15)), (2.9, 0.07, Rgb5::new(31, 28, 18)), (2.3, 0.16, Rgb5::new(31, 29, 21))];
    scene.grid(Style::SOLID.with(PolygonAttributes::FOG).id(id::SAND), [SIDES, 2], |column, row| {
        let (radius, height, color) = sand[row];
        Vertex::at(coast(turns(column), radius, height)).color(color)
    });
    scene.grid(toon(paints.cliff, id::ROCK), [SIDES, 1], |column, row| {
        let (radius, height) = [(2.5, 0.1), (2.3, 0.66)][row];
        let vertex =
            Vertex::at(coast(turns(column), radius, height)).normal(coast(turns(column), 1.0, 0.45).normalize());
        vertex.texcoord([column as f32 * 24.0, 24.0 * (1 - row) as f32])
    });
    let meadow = [(2.42, 0.58, 0.3), (2.36, 0.74, 3.0), (1.6, 0.88, 9.0), (0.0, SUMMIT, 30.0)];
    scene.grid(toon(paints.grass, id::GRASS), [SIDES, 3], |column, row| {
        let (radius, height, flatness) = meadow[row];
        let fringe = if row == 0 { 0.09 * (column % 2) as f32 } else { 0.0 };
        let point = coast(turns(column), radius, height - fringe);
        let normal = coast(turns(column), 1.0, flatness).normalize();
        Vertex::at(point).normal(normal).texcoord(Vec2::new(point.x, point.z) * 26.0)
    });

    tree(scene, paints, paints.blossom, Vec3::new(-1.7, 0.8, 1.0), 0.46, phase);
    tree(scene, paints, paints.leaves, Vec3::new(1.5, 0.8, -1.2), 0.56, phase + 0.4);
    tree(scene, paints, paints.leaves, Vec3::new(-1.55, 0.8, -0.9), 0.42, phase + 0.7);
    for (x, z, size) in [(-2.8, 2.9, 0.3), (-2.38, 3.15, 0.17), (4.6, -2.2, 0.36)] {
        scene.placed(Mat4::from_translation(Vec3::new(x, 0.0, z)), Vec3::splat(size), |scene| {
            let profile = [[1.0, 0.0], [0.9, 0.6], [0.5, 1.1], [0.0, 1.2]];
            scene.lathe(toon(paints.stone, id::WALL), 6, &profile, [0.0; 2]);
        });
    }
}

fn tree(scene: &mut Scene, paints: &Paints, foliage: Texture, foot: Vec3, size: f32, phase: f32) {
    scene.placed(Mat4::from_translation(foot), Vec3::splat(size), |scene| {
        scene.lathe(toon(paints.wood, id::WOOD), 6, &[[0.3, 0.0], [0.17, 0.3], [0.14, 1.2]], [0.0; 2]);
    });
    let crown = foot + size * Vec3::new(0.03 * wave(phase), 1.75, 0.0);
    for (offset, radius, sides) in
        [([0.0, 0.1, 0.0], 0.92, 12), ([-0.6, -0.35, 0.3], 0.56, 8), ([0.6, -0.35, 0.35], 0.6, 8)]
    {
        let placement = Mat4::from_translation(crown + size * Vec3::from(offset));
        scene.placed(placement, Vec3::splat(size * radius), |scene| {
            scene.sphere(toon(foliage, id::TREE), sides, [0.0; 2]);
        });
    }
    let (across, up) = SUNLIGHT.normalize().any_orthonormal_pair();
    let rim = |corner: u8| circle(f32::from(corner) / 10.0) * size;
    cast_shadow(scene, &(0..10).map(rim).map(|point| crown + across * point.x + up * point.y).collect::<Vec<_>>());
}
