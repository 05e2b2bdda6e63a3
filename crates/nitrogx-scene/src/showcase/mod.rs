//! The showcase: a windmill on an island, late in the afternoon.

mod island;
mod paint;
mod sea;
mod sky;
mod travellers;
mod windmill;

use std::f32::consts::TAU;

use glam::{Mat4, Vec2, Vec3};
use nitrogx::{DisplayControl, PolygonAttributes, PolygonMode, Rgb5};

use crate::{Fog, Material, RearPlane, Scene, Style, Texture};
use paint::Paints;

/// How many frames [`showcase`] has. The last leads back to the first.
pub const SHOWCASE_FRAMES: usize = 60;

/// The way that the sunlight travels.
const SUNLIGHT: Vec3 = Vec3::new(0.66, -0.7, -0.27);
const HAZE: Rgb5 = Rgb5::new(27, 29, 30);
const WHITE: Rgb5 = Rgb5::new(31, 31, 31);

/// Polygon IDs. An outline is drawn where two meet, in the colour of the nearer one's group of eight.
mod id {
    pub(super) const BACKDROP: u8 = 0;
    pub(super) const FOAM: u8 = 1;
    /// Shadows share this ID, so that trees do not shade themselves and no place is shaded twice.
    pub(super) const TREE: u8 = 8;
    pub(super) const GRASS: u8 = 9;
    pub(super) const ROCK: u8 = 16;
    pub(super) const WALL: u8 = 17;
    pub(super) const ROOF: u8 = 18;
    pub(super) const WOOD: u8 = 19;
    pub(super) const CLOTH: u8 = 20;
    pub(super) const SAND: u8 = 24;
}

/// A looping animation, as a dump, that shows textures, lighting, toon shading, shadows, fog, edge marking and
/// antialiasing. It stays within the console's RAM and time.
pub fn showcase() -> Vec<u8> {
    let mut scene = Scene::new();
    let paints = Paints::upload(&mut scene);
    set_registers(&mut scene);
    for frame in 0..SHOWCASE_FRAMES {
        let phase = frame as f32 / SHOWCASE_FRAMES as f32;
        sky::draw(&mut scene);
        set_camera(&mut scene);
        sea::draw(&mut scene, &paints, phase);
        island::draw(&mut scene, &paints, phase);
        windmill::draw(&mut scene, &paints, phase);
        travellers::draw(&mut scene, &paints, phase);
        scene.end_frame();
    }
    scene.finish()
}

fn set_registers(scene: &mut Scene) {
    let control = DisplayControl::TEXTURING
        | DisplayControl::BLENDING
        | DisplayControl::ANTIALIASING
        | DisplayControl::EDGE_MARKING;
    let densities = std::array::from_fn(|step| (step * step * 112 / (31 * 31)) as u8);
    scene.display_with_fog(control, &Fog { color: HAZE, alpha: 31, offset: 0x5E00, shift: 2, densities });
    scene.rear_plane(RearPlane::of(HAZE));
    scene.edge_colors(&[HAZE, Rgb5::new(1, 7, 6), Rgb5::new(6, 2, 5), Rgb5::new(30, 27, 18)]);
    scene.toon_table(|level| match level {
        0..5 => Rgb5::new(18, 18, 25),
        5..15 => Rgb5::new(26, 25, 27),
        _ => Rgb5::new(31, 31, 29),
    });
    scene.shininess(|shine| libm::powf(shine, 4.0));
}

fn set_camera(scene: &mut Scene) {
    scene.projection(Mat4::perspective_rh_gl(0.66, 4.0 / 3.0, 4.0, 120.0));
    scene.camera(Mat4::look_at_rh(Vec3::new(0.0, 3.9, 10.3), Vec3::new(0.0, 1.6, 0.0), Vec3::Y));
    scene.light(0, SUNLIGHT, WHITE);
    scene.material(Material { diffuse: WHITE, ..Material::default() });
}

/// An outlined surface in the toon table's three tones.
const fn toon(texture: Texture, id: u8) -> Style {
    let style = Style::SOLID.without(PolygonAttributes::BACK).with(PolygonAttributes::FOG);
    style.mode(PolygonMode::Toon).lights(1).texture(texture).id(id)
}

/// Casts the shadow of a flat convex outline, down to below the sea.
fn cast_shadow(scene: &mut Scene, outline: &[Vec3]) {
    let height = outline.iter().map(|point| point.y).fold(0.0, f32::max);
    let extent = SUNLIGHT * ((height + 0.1) / -SUNLIGHT.y);
    let style = Style::SOLID.with(PolygonAttributes::FOG).alpha(11).id(id::TREE);
    scene.shadow(style, Rgb5::new(1, 3, 12), |scene, style| scene.prism(style, outline, extent));
}

/// The point of the unit circle at a fraction of a turn.
fn circle(turns: f32) -> Vec2 {
    Vec2::from_angle(TAU * turns)
}

/// A sine with a period of 1.
fn wave(turns: f32) -> f32 {
    circle(turns).y
}

/// The colour at a position along evenly spaced stops, which are 1 apart.
fn gradient(stops: &[[u8; 3]], position: f32) -> Rgb5 {
    let stop = |index: usize| Vec3::from(stops[index.min(stops.len() - 1)].map(f32::from));
    let index = position as usize;
    let color = stop(index).lerp(stop(index + 1), position.max(0.0) - index as f32).round();
    Rgb5::new(color.x as u8, color.y as u8, color.z as u8)
}
