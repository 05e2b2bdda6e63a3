//! The scene builder's own promises.

use nitrogx::{DisplayControl, Opcode, PolygonAttributes, Primitive};
use nitrogx_scene::{Image, Mat4, Material, Scene, Vec3, Vertex};

use crate::support::{BLUE, Draw, PLAIN, RED, SOLID, WHITE, render, stage};

#[test]
fn screen_space_reaches_every_row_and_column_exactly() {
    let dots: Vec<[usize; 2]> = (0..256).map(|x| [x, x * 3 / 4]).collect();
    let mut scene = stage(PLAIN);
    scene.draw(
        SOLID,
        Primitive::Triangles,
        dots.iter().flat_map(|&[x, y]| [Vertex::pixel(x as i32, y as i32, 0.0); 3]),
    );
    assert_eq!(render(scene).lit(), dots);
}

#[test]
fn a_camera_puts_its_target_in_the_middle_with_y_up() {
    let mut scene = stage(PLAIN);
    scene.projection(Mat4::perspective_rh_gl(std::f32::consts::FRAC_PI_2, 4.0 / 3.0, 1.0, 10.0));
    scene.camera(Mat4::look_at_rh(Vec3::new(4.0, 1.0, 0.0), Vec3::Y, Vec3::Y));
    scene.draw(
        SOLID,
        Primitive::Triangles,
        [[Vertex::at([0.0, 1.0, 0.0]); 3], [Vertex::at([0.0, 3.0, -2.0]); 3]].concat(),
    );
    assert_eq!(render(scene).lit(), [[176, 48], [128, 96]]);
}

#[test]
fn solids_face_outwards_whichever_way_an_outline_runs() {
    let outline = [Vec3::new(-0.5, -0.5, 0.0), Vec3::new(0.5, -0.5, 0.0), Vec3::new(0.0, 0.5, 0.0)];
    let solids: [&dyn Fn(&mut Scene, _); 3] = [
        &|scene, style| scene.sphere(style, 8, [0.0; 2]),
        &|scene, style| scene.prism(style, &outline, Vec3::Z),
        &|scene, style| scene.prism(style, &outline, Vec3::NEG_Z),
    ];
    for solid in solids {
        let mut scene = stage(DisplayControl::TEXTURING);
        scene.projection(Mat4::orthographic_rh_gl(-2.0, 2.0, -2.0, 2.0, -2.0, 2.0));
        scene.material(Material { emission: WHITE, ..Material::default() });
        for (color, hidden) in [(BLUE, PolygonAttributes::FRONT), (RED, PolygonAttributes::BACK)] {
            let texture = scene.upload(&Image::direct([8, 8], |_, _| Some(color)));
            solid(&mut scene, SOLID.without(hidden).texture(texture));
        }
        assert_eq!(render(scene).at(130, 100), [63, 0, 0, 31]);
    }
}

#[test]
fn a_placed_object_leaves_the_matrices_as_they_were() {
    let mut scene = stage(PLAIN);
    let square = |scene: &mut Scene| scene.rectangle(SOLID, WHITE, [0, 0, 1, 1], 0.0);
    scene.placed(Mat4::from_translation(Vec3::X / 128.0), Vec3::new(3.0, 1.0, 1.0), square);
    square(&mut scene);
    assert_eq!(render(scene).sketch(6, 1), "#.###.");
}

#[test]
#[should_panic = "wrong number of parameters for MTX_TRANS"]
fn a_command_short_of_parameters_is_refused() {
    Scene::new().command(Opcode::MTX_TRANS, &[0, 0]);
}

#[test]
#[should_panic = "powers of two from 8 to 1024, not [12, 8]"]
fn a_texture_of_an_impossible_size_is_refused() {
    Image::direct([12, 8], |_, _| None);
}

#[test]
#[should_panic = "do not fit in memory"]
fn a_texture_that_does_not_fit_is_refused() {
    let _ = Scene::new().upload(&Image::direct([512, 512], |_, _| None));
}
