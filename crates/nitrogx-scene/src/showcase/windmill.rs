//! The windmill, whose sails make a quarter turn in each loop.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat4, Vec3};
use nitrogx::Primitive;

use super::island::SUMMIT;
use super::{Paints, SUNLIGHT, cast_shadow, id, toon};
use crate::{Scene, Texture, Vertex};

const FOOT: Vec3 = Vec3::new(0.05, SUMMIT - 0.06, 0.1);

/// The corners of a sail's cloth, about the hub.
const CLOTH: [[f32; 2]; 4] = [[0.03, 0.36], [0.42, 0.36], [0.5, 1.6], [0.03, 1.6]];

pub(super) fn draw(scene: &mut Scene, paints: &Paints, phase: f32) {
    let mill = Mat4::from_translation(FOOT) * Mat4::from_rotation_y(-0.55);
    scene.placed(mill, Vec3::ONE, |scene| tower(scene, paints));
    let across = SUNLIGHT.cross(Vec3::Y).normalize();
    let outline = [[-0.74, 0.0], [0.74, 0.0], [0.56, 2.1], [0.14, 2.75], [-0.14, 2.75], [-0.56, 2.1]];
    // The volume starts past the tower's axis, so that it leaves the sunny side alone.
    cast_shadow(scene, &outline.map(|[x, y]| FOOT + across * x + Vec3::Y * y + SUNLIGHT * 0.3));

    let hub = mill * Mat4::from_translation(Vec3::new(0.0, 2.05, 0.86)) * Mat4::from_rotation_x(-0.1);
    scene.placed(hub * Mat4::from_rotation_x(FRAC_PI_2), Vec3::ONE, |scene| {
        let axle = [[0.08, -0.4], [0.13, 0.0], [0.11, 0.12], [0.0, 0.17]];
        scene.lathe(toon(paints.red, id::ROCK), 8, &axle, [0.0; 2]);
    });
    for quarter in 0..4u8 {
        let arm = hub * Mat4::from_rotation_z(FRAC_PI_2 * (f32::from(quarter) + phase));
        scene.placed(arm, Vec3::ONE, |scene| sail(scene, paints));
        cast_shadow(scene, &CLOTH.map(|[x, y]| arm.transform_point3(Vec3::new(x, y, -0.07))));
    }
}

fn tower(scene: &mut Scene, paints: &Paints) {
    scene.lathe(toon(paints.masonry, id::WALL), 16, &[[0.78, 0.0], [0.64, 0.95], [0.54, 1.9]], [256.0, 96.0]);
    let roof = [[0.7, 1.86], [0.6, 2.2], [0.36, 2.55], [0.0, 2.86]];
    scene.lathe(toon(paints.tiles, id::ROOF), 16, &roof, [192.0, 56.0]);
    opening(scene, paints.wood, 0.25, Vec3::new(0.0, 0.03, 0.79), 0.2);
    opening(scene, paints.glass, 0.25, Vec3::new(0.0, 1.0, 0.65), 0.11);
    opening(scene, paints.glass, 1.35, Vec3::new(0.0, 0.7, 0.69), 0.11);
}

/// An arched door or window that leans with the wall.
fn opening(scene: &mut Scene, paint: Texture, bearing: f32, sill: Vec3, half_width: f32) {
    let arch = [[-1.0, 0.0], [1.0, 0.0], [1.0, 2.0], [0.5, 2.7], [-0.5, 2.7], [-1.0, 2.0]];
    let placement = Mat4::from_rotation_y(bearing) * Mat4::from_translation(sill) * Mat4::from_rotation_x(-0.12);
    scene.placed(placement, Vec3::splat(half_width), |scene| {
        scene.face(toon(paint, id::WOOD), &arch.map(|[x, y]| Vec3::new(x, y, 0.0)));
    });
}

fn sail(scene: &mut Scene, paints: &Paints) {
    let spar = [[-0.04, 0.0], [0.04, 0.0], [0.03, 1.68], [-0.03, 1.68]].map(|[x, y]| Vec3::new(x, y, 0.05));
    scene.prism(toon(paints.wood, id::WOOD), &spar, Vec3::NEG_Z * 0.07);
    let texcoords = [[2.0, 2.0], [32.0, 2.0], [32.0, 80.0], [2.0, 80.0]];
    let corner = |([x, y], texcoord): ([f32; 2], [f32; 2])| Vertex::at([x, y, 0.0]).normal(Vec3::Z).texcoord(texcoord);
    scene.draw(toon(paints.lattice, id::CLOTH), Primitive::Quads, CLOTH.into_iter().zip(texcoords).map(corner));
}
