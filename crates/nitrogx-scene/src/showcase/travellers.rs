//! A boat, a balloon and some gulls.

use glam::{Mat4, Vec3};
use nitrogx::{PolygonAttributes, PolygonMode, Primitive, Rgb5};

use super::{Paints, WHITE, cast_shadow, id, toon, wave};
use crate::{Material, Scene, Style, Vertex};

pub(super) fn draw(scene: &mut Scene, paints: &Paints, phase: f32) {
    let afloat = Mat4::from_translation(Vec3::new(2.35, 0.015 * wave(phase), 3.0))
        * Mat4::from_rotation_y(0.35)
        * Mat4::from_rotation_z(0.04 * wave(phase + 0.25))
        * Mat4::from_rotation_x(0.05 * wave(phase));
    boat(scene, paints, afloat);
    for (index, position) in (0..3u8).zip([[1.7, 4.4, 0.0], [2.3, 4.1, 0.4], [2.9, 4.7, -1.0]]) {
        let beat = wave(phase + 0.37 * f32::from(index));
        let placement = Mat4::from_translation(Vec3::from(position) - Vec3::Y * 0.03 * beat);
        scene.placed(placement * Mat4::from_rotation_z(0.15), Vec3::splat(0.26), |scene| gull(scene, beat));
    }
    let aloft = Mat4::from_translation(Vec3::new(-3.9, 3.75 + 0.03 * wave(phase), -2.0));
    // The balloon turns by one repeat of its stripes.
    let turned = aloft * Mat4::from_rotation_y(std::f32::consts::FRAC_PI_2 * phase);
    scene.placed(turned, Vec3::splat(0.7), |scene| balloon(scene, paints));
}

fn boat(scene: &mut Scene, paints: &Paints, placement: Mat4) {
    let mainsail = [[0.0, 0.32], [0.56, 0.34], [0.34, 0.85], [0.0, 1.25]].map(|[x, y]| Vec3::new(x, y, 0.2 * x));
    let jib = [[-0.6, 0.27], [-0.07, 0.32], [-0.05, 1.08]].map(|[x, y]| Vec3::new(x, y, 0.0));
    scene.placed(placement, Vec3::new(0.66, 1.0, 0.25), |scene| {
        scene.lathe(toon(paints.red, id::ROOF), 12, &[[0.7, -0.06], [0.92, 0.08], [1.0, 0.2]], [0.0; 2]);
        scene.lathe(toon(paints.canvas, id::ROOF), 12, &[[1.0, 0.2], [0.84, 0.21]], [0.0; 2]);
        scene.lathe(toon(paints.wood, id::ROOF), 12, &[[0.84, 0.21], [0.0, 0.16]], [0.0; 2]);
    });
    scene.placed(placement, Vec3::ONE, |scene| {
        scene.lathe(toon(paints.wood, id::WOOD), 4, &[[0.025, 0.15], [0.02, 1.36]], [0.0; 2]);
        let cloth = toon(paints.canvas, id::CLOTH);
        let corners = mainsail.iter().chain(&jib).chain(&jib[2..]);
        let billow = |point: &Vec3| Vertex::at(*point).normal(Vec3::new(2.2 * point.x - 1.0, 0.5, 0.6).normalize());
        scene.draw(cloth, Primitive::Quads, corners.map(billow));
    });
    cast_shadow(scene, &mainsail.map(|point| placement.transform_point3(point - Vec3::Z * 0.04)));
}

fn gull(scene: &mut Scene, beat: f32) {
    scene.color(WHITE);
    for side in [-1.0, 1.0] {
        let (elbow, tip) = (0.2 + 0.15 * beat, 0.05 + 0.5 * beat);
        let wing = [[0.0, 0.04], [0.0, -0.2], [0.45, elbow + 0.08], [0.45, elbow - 0.1], [1.0, tip]];
        scene.draw(Style::SOLID, Primitive::TriangleStrip, wing.map(|[x, y]| Vertex::at([side * x, y, 0.0])));
    }
}

/// Smoothly lit with a highlight, unlike the rest.
fn balloon(scene: &mut Scene, paints: &Paints) {
    let basket = [[0.17, -1.75], [0.22, -1.5], [0.0, -1.5]];
    scene.lathe(toon(paints.wood, id::WOOD), 8, &basket, [0.0; 2]);
    let ropes = toon(paints.wood, id::BACKDROP).alpha(0).with(PolygonAttributes::BACK);
    scene.lathe(ropes, 4, &[[0.18, -1.5], [0.26, -1.15]], [0.0; 2]);
    let (diffuse, ambient, specular) = (Rgb5::new(14, 13, 7), Rgb5::new(19, 18, 23), Rgb5::new(9, 9, 9));
    scene.material(Material { diffuse, ambient, specular, shininess_table: true, ..Material::default() });
    let envelope =
        [[0.26, -1.15], [0.62, -0.72], [0.91, -0.3], [1.0, 0.1], [0.9, 0.5], [0.66, 0.79], [0.35, 0.95], [0.0, 1.0]];
    scene.lathe(toon(paints.stripes, id::CLOTH).mode(PolygonMode::Modulate), 16, &envelope, [256.0, 0.0]);
}
