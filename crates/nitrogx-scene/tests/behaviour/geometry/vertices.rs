//! Vertex commands, texture coordinates and lighting.

use nitrogx::bits::from_halves;
use nitrogx::{DisplayControl, Opcode, Primitive, Rgb5, TexcoordSource};
use nitrogx_scene::{Image, Mat4, Material, Style, Vec3, Vertex};

use crate::support::{BLUE, Draw, GREEN, PLAIN, RED, SOLID, WHITE, render, stage};

const GREY: Rgb5 = Rgb5::new(16, 16, 16);

/// The pixel on which the commands leave the current vertex. In screen space a pixel is 16 units.
fn dot_after(commands: &[(Opcode, &[u32])]) -> Vec<[usize; 2]> {
    let mut scene = stage(PLAIN);
    for (opcode, parameters) in commands {
        scene.command(*opcode, parameters);
    }
    scene.begin(SOLID, Primitive::Triangles);
    (0..3).for_each(|_| scene.command(Opcode::VTX_DIFF, &[0]));
    render(scene).lit()
}

/// The column of the texel that a dot samples, under a texture matrix that scales by `scale`.
fn texel_under(source: TexcoordSource, scale: f32, vertex: Vertex) -> u8 {
    let mut scene = stage(DisplayControl::TEXTURING);
    let texture = scene.upload(&Image::direct([32, 8], |s, _| Some(Rgb5::new(s as u8, 31, 0)))).source(source);
    scene.texture_matrix(Mat4::from_scale(Vec3::splat(scale)));
    scene.material(Material { emission: WHITE, ..Material::default() });
    scene.draw(SOLID.texture(texture), Primitive::Triangles, [vertex; 3]);
    render(scene).at(16, 0)[0] / 2
}

/// The 5-bit red of a dot with this normal, under white lights that shine into the screen.
fn lit(style: Style, material: Material, normal: Vec3) -> u8 {
    let mut scene = stage(PLAIN);
    (0..4).for_each(|index| scene.light(index, Vec3::NEG_Z, WHITE));
    scene.material(material);
    scene.shininess(|shine| 0.5 - shine / 2.0);
    scene.draw(style, Primitive::Triangles, [Vertex::pixel(0, 0, 0.0).normal(normal); 3]);
    render(scene).at(0, 0)[0] / 2
}

#[test]
fn a_10_bit_vertex_is_shifted_by_six() {
    assert_eq!(dot_after(&[(Opcode::VTX_10, &[2 | (3 << 10)])]), [[8, 12]]);
}

#[test]
fn a_two_coordinate_vertex_keeps_the_third() {
    let start: (Opcode, &[u32]) = (Opcode::VTX_XY, &[from_halves([16, 32])]);
    assert_eq!(dot_after(&[start, (Opcode::VTX_XZ, &[80])]), [[5, 2]]);
    assert_eq!(dot_after(&[start, (Opcode::VTX_YZ, &[80])]), [[1, 5]]);
}

#[test]
fn a_vertex_difference_is_not_shifted() {
    assert_eq!(dot_after(&[(Opcode::VTX_XY, &[160]), (Opcode::VTX_DIFF, &[(1024 - 32) | (48 << 10)])]), [[8, 3]]);
}

#[test]
fn the_position_test_sets_the_current_vertex() {
    assert_eq!(dot_after(&[(Opcode::POS_TEST, &[from_halves([64, 96]), 0])]), [[4, 6]]);
}

#[test]
fn each_texture_coordinate_source_has_its_own_scale() {
    let vertex = Vertex::pixel(16, 0, 0.0).texcoord([3.0, 0.0]).normal([0.5, 0.0, 0.0]);
    assert_eq!(texel_under(TexcoordSource::Raw, 2.0, vertex), 3);
    assert_eq!(texel_under(TexcoordSource::Texcoord, 2.0, vertex), 6);
    // (256 * 128 * 4096) >> 21 is 64 sixteenths.
    assert_eq!(texel_under(TexcoordSource::Normal, 128.0, vertex), 3 + 4);
    // (256 * 2048 * 4096) >> 24 is 128 sixteenths.
    assert_eq!(texel_under(TexcoordSource::Vertex, 2048.0, vertex), 3 + 8);
}

#[test]
fn attributes_wait_for_the_next_list_but_a_texture_acts_at_once() {
    let mut scene = stage(DisplayControl::TEXTURING);
    let [red, green] = [RED, GREEN].map(|color| scene.upload(&Image::direct([8, 8], |_, _| Some(color))));
    let corners = [[0, 0], [0, 2], [2, 2], [2, 0]].map(|[x, y]| Vertex::pixel(x, y, 0.0));
    scene.draw(SOLID.texture(red), Primitive::Quads, corners.into_iter().take(3));
    scene.command(Opcode::POLYGON_ATTR, &[0]);
    scene.command(Opcode::TEXIMAGE_PARAM, &[green.parameters.0]);
    scene.vertex(corners[3]);
    assert_eq!(render(scene).sketch(3, 1), "GG.");
}

#[test]
fn diffuse_light_follows_the_cosine_and_stops_at_the_side() {
    let matte = |normal| lit(SOLID.lights(1), Material { diffuse: WHITE, ..Material::default() }, normal);
    // (31 * 31 * 510) >> 14 and (31 * 31 * 255) >> 14: full light on a white surface is not white.
    assert_eq!([Vec3::Z, Vec3::new(0.866, 0.0, 0.5), Vec3::X, Vec3::NEG_Z].map(matte), [29, 14, 0, 0]);
}

#[test]
fn ambient_light_adds_up_for_each_light_and_saturates() {
    let material = Material { ambient: Rgb5::new(10, 0, 0), emission: Rgb5::new(2, 0, 0), ..Material::default() };
    // 2 + ((n * 10 * 31) >> 5)
    assert_eq!([0, 0b1, 0b110, 0b1111].map(|lights| lit(SOLID.lights(lights), material, Vec3::X)), [2, 11, 21, 31]);
}

#[test]
fn a_highlight_fades_at_45_degrees() {
    let glossy = |normal| lit(SOLID.lights(1), Material { specular: WHITE, ..Material::default() }, normal);
    // R = 256. Head on, q = 1021^2 >> 10 = 1018, so the shine is 506. At 30 degrees, q = 883^2 >> 10 = 761: 249.
    assert_eq!([Vec3::Z, Vec3::new(0.5, 0.0, 0.866), Vec3::new(0.707, 0.0, 0.707)].map(glossy), [29, 14, 0]);
}

#[test]
fn the_shininess_table_applies_even_facing_away() {
    let material = Material { specular: GREY, shininess_table: true, ..Material::default() };
    // Entry 0 is 127: (16 * 254 * 31) >> 14.
    assert_eq!(lit(SOLID.lights(1), material, Vec3::NEG_Z), 7);
}

#[test]
fn a_material_can_set_the_vertex_colour() {
    let mut scene = stage(PLAIN);
    scene.command(Opcode::DIF_AMB, &[u32::from(BLUE.0) | (1 << 15)]);
    scene.command(Opcode::DIF_AMB, &[RED.0.into()]);
    scene.sprite(SOLID, [0, 0], [1, 1], 0.0);
    scene.expect_stored(1, 4);
    assert_eq!(render(scene).sketch(1, 1), "B");
}
