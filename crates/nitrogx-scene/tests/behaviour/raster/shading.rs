//! Interpolation, and how colour, texel and tables make a pixel.

use nitrogx::gxd::Width;
use nitrogx::{DisplayControl, PolygonMode, Primitive, Rgb5, register};
use nitrogx_scene::{Image, Scene, Style, Vertex};

use crate::support::{BLACK, Draw, PLAIN, RED, SOLID, WHITE, render, stage};

/// 41, 21 and 0 at six bits.
const AMBER: Rgb5 = Rgb5::new(20, 10, 0);
/// 31 at six bits.
const GREY: Rgb5 = Rgb5::new(15, 15, 15);

/// The pixel that a polygon of one colour gives, under an amber texel of this alpha if there is one.
fn shade(mut scene: Scene, mut style: Style, color: Rgb5, texel_alpha: Option<u8>) -> [u8; 4] {
    if let Some(alpha) = texel_alpha {
        style = style.texture(scene.upload(&Image::translucent([8, 8], &[AMBER], |_, _| (0, alpha))));
    }
    scene.toon_table(|level| Rgb5::new(1, level / 2, 31 - level));
    scene.write(Width::Word, register::CLEAR_COLOR, 0);
    scene.rectangle(style, color, [0, 0, 8, 8], 0.0);
    render(scene).at(4, 4)
}

fn textured() -> Scene {
    stage(DisplayControl::TEXTURING)
}

#[test]
fn equal_w_interpolates_linearly_and_never_reaches_the_far_value() {
    let mut scene = stage(PLAIN);
    let corners = [(0, 0, BLACK), (0, 2, BLACK), (8, 2, RED), (8, 0, RED)];
    scene.draw(SOLID, Primitive::Quads, corners.map(|(x, y, color)| Vertex::pixel(x, y, 0.0).color(color)));
    // (511 * i / 8) >> 3
    assert_eq!(render(scene).reds(0..9, 0), [0, 7, 15, 23, 31, 39, 47, 55, 0]);
}

#[test]
fn unequal_w_interpolates_in_perspective_with_an_8_bit_factor() {
    let mut scene = stage(PLAIN);
    scene.use_z_as_w();
    let corners = [(0.0, 0.0, 1.0, BLACK), (0.0, -0.5, 1.0, BLACK), (0.0625, -0.5, 3.0, RED), (0.0625, 0.0, 3.0, RED)];
    scene.draw(SOLID, Primitive::Quads, corners.map(|(x, y, w, color)| Vertex::at([x * w, y * w, w]).color(color)));
    // factor = 256 i / (i + 3 (8 - i)) = 0, 11, 25, 42, 64, 91, 128, 179; red = (511 * factor) >> 11
    assert_eq!(render(scene).reds(128..136, 100), [0, 2, 6, 10, 15, 22, 31, 44]);
}

#[test]
fn an_outward_x_major_edge_interpolates_one_row_ahead() {
    let mut scene = stage(PLAIN);
    let corners = [(16, 0, BLACK), (0, 4, RED), (16, 4, RED)];
    scene.draw(SOLID, Primitive::Triangles, corners.map(|(x, y, color)| Vertex::pixel(x, y, 0.0).color(color)));
    let frame = render(scene);
    // The leftmost pixel of row r has (511 * (r + 1) / 4) >> 3.
    assert_eq!([0, 1, 2, 3].map(|row| frame.at(12 - 4 * row, row)[0]), [15, 31, 47, 63]);
}

#[test]
fn five_bit_colours_widen_to_twice_plus_one_but_zero_stays() {
    assert_eq!(shade(stage(PLAIN), SOLID, AMBER, None), [41, 21, 0, 31]);
}

#[test]
fn modulation_multiplies_colours_and_alphas() {
    // (42 * 32 - 1) >> 6, (22 * 32 - 1) >> 6, (1 * 32 - 1) >> 6, (21 * 16 - 1) >> 5
    assert_eq!(shade(textured(), SOLID.alpha(15), GREY, Some(20)), [20, 10, 0, 10]);
}

#[test]
fn a_texture_is_ignored_while_texturing_is_off() {
    assert_eq!(shade(stage(PLAIN), SOLID, GREY, Some(20)), [31, 31, 31, 31]);
}

#[test]
fn a_decal_mixes_by_the_texels_alpha_and_keeps_the_polygons() {
    let decal = |alpha| shade(textured(), SOLID.mode(PolygonMode::Decal).alpha(9), GREY, Some(alpha));
    assert_eq!(decal(0), [31, 31, 31, 9]);
    assert_eq!(decal(31), [41, 21, 0, 9]);
    // (41 * 20 + 31 * 11) >> 5, (21 * 20 + 31 * 11) >> 5, (31 * 11) >> 5
    assert_eq!(decal(20), [36, 23, 10, 9]);
}

#[test]
fn toon_shading_looks_up_red_alone() {
    // Entry 20 is (1, 10, 11).
    assert_eq!(shade(stage(PLAIN), SOLID.mode(PolygonMode::Toon), AMBER, None), [3, 21, 23, 31]);
}

#[test]
fn highlight_shading_adds_the_table_to_grey_and_saturates() {
    // 41 + (3, 21, 23)
    assert_eq!(shade(stage(DisplayControl::HIGHLIGHT), SOLID.mode(PolygonMode::Toon), AMBER, None), [44, 62, 63, 31]);
}

#[test]
fn the_alpha_test_drops_a_pixel_that_equals_the_reference() {
    let tested = |alpha| {
        let mut scene = stage(DisplayControl::ALPHA_TEST);
        scene.write(Width::Byte, register::ALPHA_TEST_REF, 12);
        shade(scene, SOLID.alpha(alpha), WHITE, None)
    };
    assert_eq!(tested(12), [0; 4]);
    assert_eq!(tested(13), [63, 63, 63, 13]);
}

#[test]
fn a_wireframe_shows_the_colour_of_a_transparent_texel() {
    let mut scene = textured();
    let texture = scene.upload(&Image::paletted([8, 8], &[AMBER], |_, _| 0)).transparent_zero();
    scene.rectangle(SOLID.alpha(0).texture(texture), WHITE, [0, 0, 8, 8], 0.0);
    assert_eq!(render(scene).at(0, 4), [41, 21, 0, 31]);
}
