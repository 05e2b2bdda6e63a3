//! Small scenes that each show one part of the hardware.

use nitrogx::{DisplayControl, PolygonAttributes, PolygonMode, Primitive, Rgb5, Wrap};
use nitrogx_scene::{Block, BlockMode, Fog, Image, Mat4, Material, RearPlane, Scene, Style, Vec3, Vertex};

const WHITE: Rgb5 = Rgb5::new(31, 31, 31);
const DUSK: Rgb5 = Rgb5::new(4, 5, 9);
const BASICS: DisplayControl = DisplayControl::TEXTURING.union(DisplayControl::BLENDING);
const LIT: Style = Style::SOLID.without(PolygonAttributes::BACK).lights(1);

/// A camera that looks down at the origin, and a light from the upper left.
fn studio() -> Scene {
    let mut scene = Scene::new();
    scene.display(BASICS);
    scene.rear_plane(RearPlane::of(DUSK));
    scene.projection(Mat4::perspective_rh_gl(0.7, 4.0 / 3.0, 2.0, 20.0));
    scene.camera(Mat4::look_at_rh(Vec3::new(0.0, 2.5, 6.0), Vec3::ZERO, Vec3::Y));
    scene.light(0, Vec3::new(1.0, -1.5, -1.0), WHITE);
    scene.material(Material { diffuse: Rgb5::new(26, 14, 6), ambient: Rgb5::new(6, 4, 5), ..Material::default() });
    scene
}

fn ball(scene: &mut Scene, style: Style, centre: [f32; 3]) {
    scene.placed(Mat4::from_translation(centre.into()), Vec3::splat(0.8), |scene| scene.sphere(style, 16, [0.0; 2]));
}

/// A chequered floor that crosses the sides and the bottom of the view.
fn floor(scene: &mut Scene, style: Style) {
    let squares = Image::paletted([8, 8], &[Rgb5::new(24, 24, 22), Rgb5::new(12, 16, 18)], |s, t| ((s ^ t) / 4) as u8);
    let style = style.texture(scene.upload(&squares).wrap(Wrap::Repeat, Wrap::Repeat));
    scene.grid(style, [2, 2], |column, row| {
        let (x, z) = (7.0 * column as f32 - 7.0, 4.0 - 6.0 * row as f32);
        Vertex::at([x, -0.8, z]).color(WHITE).texcoord([4.0 * x, 4.0 * z])
    });
}

/// The seven formats from left to right: clamped, repeated and mirrored from top to bottom.
pub(crate) fn textures() -> Scene {
    let palette: Vec<Rgb5> = (0..32).map(|index| Rgb5::new(31 - index, index * 5 % 32, index * 7 % 32)).collect();
    let modes = [BlockMode::ThreeColors, BlockMode::Mean, BlockMode::FourColors, BlockMode::Mixtures];
    let codes = [[0, 1, 2, 3], [1, 1, 2, 3], [2, 2, 2, 3], [3; 4]];
    let images = [
        Image::translucent([16, 16], &palette, |s, t| (s as u8, 31 - t as u8)),
        Image::paletted([16, 16], &palette[..4], |s, t| (s.max(t) / 4) as u8),
        Image::paletted([16, 16], &palette[..16], |s, t| s.max(t) as u8),
        Image::paletted([16, 16], &palette, |s, t| (s + t) as u8),
        Image::compressed([16, 16], &palette, |s, t| Block { codes, pair: 3 * t as u16, mode: modes[s as usize] }),
        Image::translucent([16, 16], &palette[..8], |s, t| (s as u8 / 2, 31 - t as u8)),
        Image::direct([16, 16], |s, t| (s != t).then_some(Rgb5::new(2 * s as u8, 2 * t as u8, 20))),
    ];
    let mut scene = studio();
    scene.screen_space();
    scene.color(WHITE);
    for (column, image) in (0..).zip(&images) {
        let texture = scene.upload(image);
        for (row, wrap) in (0..).zip([Wrap::Clamp, Wrap::Repeat, Wrap::Mirror]) {
            scene.sprite(
                Style::SOLID.texture(texture.wrap(wrap, wrap)),
                [4 + 36 * column, 6 + 62 * row],
                [32, 56],
                0.0,
            );
        }
    }
    scene.end_frame();
    scene
}

/// Four lights, a highlight, and toon shading; then highlight shading.
pub(crate) fn lighting() -> Scene {
    let mut scene = studio();
    scene.light(1, Vec3::new(-1.0, 0.0, -0.3), Rgb5::new(0, 10, 31));
    scene.light(2, Vec3::new(0.0, 1.0, -0.4), Rgb5::new(0, 24, 4));
    scene.light(3, Vec3::new(1.0, 0.3, 0.0), Rgb5::new(31, 0, 8));
    scene.shininess(|shine| shine * shine * shine);
    scene.toon_table(|level| Rgb5::new(level / 8 * 8, level / 8 * 5, 10));
    for control in [BASICS, BASICS | DisplayControl::HIGHLIGHT] {
        scene.display(control);
        let matte = Material { diffuse: Rgb5::new(24, 24, 24), emission: Rgb5::new(2, 2, 2), ..Material::default() };
        scene.material(matte);
        ball(&mut scene, LIT.lights(0b1111), [-1.8, 0.0, 0.0]);
        ball(&mut scene, LIT.mode(PolygonMode::Toon), [1.8, 0.0, 0.0]);
        scene.material(Material { diffuse: Rgb5::new(4, 10, 24), specular: WHITE, shininess_table: true, ..matte });
        ball(&mut scene, LIT, [0.0; 3]);
        scene.end_frame();
    }
    scene
}

/// Glass of one ID and of two, a wireframe, and a shadow volume.
pub(crate) fn translucency() -> Scene {
    let mut scene = studio();
    floor(&mut scene, Style::SOLID.id(1));
    ball(&mut scene, LIT.id(2), [-1.6, 0.6, 0.0]);
    let square = [[-2.1, -0.5], [-1.1, -0.5], [-1.1, 0.5], [-2.1, 0.5]].map(|[x, z]| Vec3::new(x, 0.6, z));
    scene.shadow(Style::SOLID.alpha(16).id(2), DUSK, |scene, style| scene.prism(style, &square, Vec3::NEG_Y * 2.0));
    ball(&mut scene, LIT.alpha(0), [0.0, 0.0, 1.5]);
    for (id, centre) in [(3, [1.2, 0.0, -1.0]), (3, [2.0, 0.0, 0.0]), (4, [1.6, 0.9, 0.5])] {
        ball(&mut scene, LIT.alpha(16).id(id), centre);
    }
    scene.end_frame();
    scene
}

/// One scene under edge marking, antialiasing, fog, and all three.
pub(crate) fn final_pass() -> Scene {
    let densities = std::array::from_fn(|i| (6 * i).min(127) as u8);
    let fog = Fog { color: DUSK, alpha: 31, offset: 0x5000, shift: 1, densities };
    let (marking, smoothing) = (DisplayControl::EDGE_MARKING, DisplayControl::ANTIALIASING);
    let mut scene = studio();
    scene.edge_colors(&[WHITE, Rgb5::new(31, 0, 0), Rgb5::new(0, 0, 31)]);
    for (control, foggy) in [(marking, false), (smoothing, false), (BASICS, true), (marking | smoothing, true)] {
        if foggy {
            scene.display_with_fog(BASICS | control, &fog);
        } else {
            scene.display(BASICS | control);
        }
        floor(&mut scene, Style::SOLID.with(PolygonAttributes::FOG));
        for (id, centre) in [(1, [-1.0, 0.0, 1.5]), (8, [0.2, 0.0, -1.0]), (16, [1.8, 0.0, -4.0])] {
            ball(&mut scene, LIT.with(PolygonAttributes::FOG).id(id), centre);
        }
        scene.end_frame();
    }
    scene
}

/// A triangle that weaves through the bars of a rear bitmap.
pub(crate) fn rear_bitmap() -> Scene {
    let mut scene = studio();
    scene.display(DisplayControl::REAR_BITMAP);
    scene.rear_bitmap(|x, y| match x % 32 {
        0..8 => RearPlane { depth: 0x5800, ..RearPlane::of(Rgb5::new(20, 20, 22)) },
        _ => RearPlane::of(Rgb5::new(y / 16, 4, 16 - y / 16)),
    });
    let corners = [[-2.0, -1.0, 2.0], [4.0, -1.0, -3.0], [0.0, 2.0, 0.0]];
    let colors = [Rgb5::new(31, 0, 0), Rgb5::new(0, 31, 0), Rgb5::new(0, 0, 31)];
    scene.draw(Style::SOLID, Primitive::Triangles, [0, 1, 2].map(|at| Vertex::at(corners[at]).color(colors[at])));
    scene.end_frame();
    scene
}
