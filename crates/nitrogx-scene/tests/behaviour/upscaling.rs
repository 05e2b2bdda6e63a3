//! Pictures at 2 to 8 times the console's resolution.

use nitrogx::gxd::Width;
use nitrogx::{
    DisplayControl, Gpu, HEIGHT, PolygonAttributes, Primitive, Rgb5, Scale, Settings, VectorLevel, WIDTH, register,
};
use nitrogx_scene::{Image, Mat4, Material, RearPlane, Scene, Vec3, Vertex, random};

use crate::support::host::{at_scale, play_with, timed};
use crate::support::{BLACK, Draw, Frame, Host, PLAIN, RED, SHOWCASE, SOLID, WHITE, play, stage};

const FACTORS: std::ops::RangeInclusive<usize> = 2..=8;

/// Ends the frame, and draws it at a scale.
fn render_at(scene: &Scene, factor: usize) -> Frame {
    let mut scene = scene.clone();
    scene.end_frame();
    play(&scene.finish(), at_scale(factor)).frames.pop().unwrap()
}

fn enlarged(native: &Frame, factor: usize) -> Frame {
    let pixel = |index: usize| native.pixels[index / (WIDTH * factor * factor) * WIDTH + index / factor % WIDTH];
    Frame { pixels: (0..native.pixels.len() * factor * factor).map(pixel).collect() }
}

/// The mean of each colour channel over each block of 8 x 8 native pixels.
fn block_means(frame: &Frame) -> Vec<f64> {
    let side = 8 * frame.scale();
    let mut means = vec![[0.0; 3]; WIDTH * HEIGHT / 64];
    for (y, row) in frame.pixels.chunks(WIDTH * frame.scale()).enumerate() {
        for (x, pixel) in row.iter().enumerate() {
            let block = &mut means[y / side * (WIDTH / 8) + x / side];
            for (mean, channel) in block.iter_mut().zip([pixel.red, pixel.green, pixel.blue]) {
                *mean += f64::from(channel) / (side * side) as f64;
            }
        }
    }
    means.into_flattened()
}

/// Checks that the lit area, in native pixels, is within 15% of the native frame's at every scale.
#[track_caller]
fn assert_keeps_its_area(scene: &Scene) {
    let native = render_at(scene, 1).lit().len() as f64;
    for factor in FACTORS {
        let area = render_at(scene, factor).lit().len() as f64 / (factor * factor) as f64;
        assert!((area / native - 1.0).abs() < 0.15, "{area} at scale {factor}, and {native} at 1");
    }
}

#[test]
fn a_closed_mesh_leaves_no_rear_plane_pixel() {
    for (control, turn) in [(PLAIN, 0.3), (PLAIN, 1.9), (DisplayControl::ANTIALIASING, 4.1)] {
        // The camera is inside a sphere, so every pixel should be its wall.
        let mut scene = stage(control);
        scene.projection(Mat4::perspective_rh_gl(1.9, 4.0 / 3.0, 0.1, 10.0));
        scene.material(Material { emission: WHITE, ..Material::default() });
        let placement =
            Mat4::from_translation(Vec3::new(0.3, 0.2, -1.5)) * Mat4::from_axis_angle(Vec3::ONE.normalize(), turn);
        scene.placed(placement, Vec3::splat(2.0), |scene| scene.sphere(SOLID, 40, [0.0; 2]));
        for factor in FACTORS {
            let holes = render_at(&scene, factor).pixels.iter().filter(|pixel| pixel.red == 0).count();
            assert_eq!(holes, 0, "{control:?} at scale {factor}");
        }
    }
}

#[test]
fn pixel_aligned_sprites_equal_the_native_frame_enlarged() {
    let mut scene = stage(DisplayControl::TEXTURING | DisplayControl::BLENDING);
    let texel = |s, t| ((s + t) % 7 != 0).then_some(Rgb5::new(s as u8, t as u8, (s * t) as u8));
    let style = SOLID.texture(scene.upload(&Image::direct([32, 32], texel)));
    for tile in 0..40 {
        scene.sprite(style, [tile % 8 * 17 - 5, tile / 8 * 13 - 3], [17, 13], 0.5);
    }
    scene.sprite(style.alpha(12), [30, 31], [32, 32], 0.0);
    scene.sprite(style, [240, 175], [32, 32], 0.0);
    let flipped = |[x, y]: [i32; 2]| Vertex::pixel(150 + x, 100 + y, 0.0).texcoord([31.0 - x as f32, y as f32]);
    scene.draw(style, Primitive::Quads, [[0, 0], [0, 16], [16, 16], [16, 0]].map(flipped));
    let native = render_at(&scene, 1);
    for factor in FACTORS {
        assert_eq!(render_at(&scene, factor), enlarged(&native, factor), "scale {factor}");
    }
}

#[test]
fn the_rear_bitmap_and_the_scroll_are_enlarged() {
    let mut scene = stage(DisplayControl::REAR_BITMAP);
    scene.rear_bitmap(|x, y| RearPlane::of(Rgb5::new(x, y, x ^ y)));
    scene.write(Width::Halfword, register::BG0HOFS, 0x1F3);
    let native = render_at(&scene, 1);
    for factor in FACTORS {
        assert_eq!(render_at(&scene, factor), enlarged(&native, factor), "scale {factor}");
    }
}

#[test]
fn an_upscaled_showcase_is_close_to_the_native_one() {
    let mut index = 0;
    play_with(&SHOWCASE, Settings::default(), |gpu| {
        index += 1;
        let Some(scale) = Scale::new(index / 7).filter(|_| index % 7 == 0) else { return };
        let native = block_means(&Frame::of(gpu));
        gpu.set_scale(scale);
        let errors = block_means(&Frame::of(gpu)).into_iter().zip(&native).map(|(fine, native)| (fine - native).abs());
        let error = errors.sum::<f64>() / native.len() as f64;
        assert!(error < 1.5, "a mean error of {error} at scale {scale}");
        gpu.set_scale(Scale::NATIVE);
    });
}

#[test]
fn a_vertex_moves_by_less_than_a_native_pixel() {
    let left_edges = [0.0, 0.25, 0.5, 0.75].map(|fraction: f32| {
        let mut scene = stage(PLAIN);
        scene.use_z_as_w();
        let x = fraction / 128.0;
        scene.draw(SOLID, Primitive::Triangles, [[x, 0.5, 1.0], [x, -0.5, 1.0], [1.0, 0.0, 2.0]].map(Vertex::at));
        render_at(&scene, 4).lit().iter().map(|&[x, _]| x).min()
    });
    assert_eq!(left_edges, [512, 513, 514, 515].map(Some));
}

#[test]
fn lines_and_dots_keep_their_thickness() {
    for [x, y] in [[10, 10], [90, 10], [10, 90], [90, 90], [120, 37], [31, 150]] {
        let mut scene = stage(PLAIN);
        scene.polygon(SOLID, WHITE, &[[10, 10], [x, y], [x, y]], 0.0);
        assert_keeps_its_area(&scene);
    }
}

#[test]
fn wireframes_keep_their_thickness() {
    for corners in [[[60, 10], [10, 70], [90, 150], [200, 40]], [[10, 10], [10, 50], [70, 50], [70, 10]]] {
        let mut scene = stage(PLAIN);
        scene.polygon(SOLID.alpha(0), WHITE, &corners, 0.0);
        assert_keeps_its_area(&scene);
    }
}

#[test]
fn edge_marks_keep_their_thickness() {
    for corners in [[[60, 10], [10, 70], [90, 150], [200, 40]], [[10, 10], [10, 50], [70, 50], [70, 10]]] {
        let mut scene = stage(DisplayControl::EDGE_MARKING);
        scene.edge_colors(&[RED]);
        scene.polygon(SOLID.id(1), BLACK, &corners, 0.0);
        assert_keeps_its_area(&scene);
    }
}

#[test]
fn a_depth_equal_decal_covers_its_wall() {
    let mut scene = stage(PLAIN);
    scene.projection(Mat4::perspective_rh_gl(1.0, 4.0 / 3.0, 1.0, 10.0));
    let wall = [[-1.0, -1.0, -2.0], [2.0, -1.2, -6.0], [2.0, 1.0, -6.0], [-1.0, 0.8, -2.0]];
    for (style, color) in [(SOLID, WHITE), (SOLID.with(PolygonAttributes::DEPTH_EQUAL), RED)] {
        scene.draw(style, Primitive::Quads, wall.map(|corner| Vertex::at(corner).color(color)));
    }
    assert_keeps_its_area(&scene);
    for factor in FACTORS {
        assert!(render_at(&scene, factor).pixels.iter().all(|pixel| pixel.green == 0), "scale {factor}");
    }
}

#[test]
fn vector_levels_and_thread_counts_agree() {
    for (seed, factor) in (100..).zip([2, 2, 3, 3, 5]) {
        let dump = random::stream(seed);
        let expected = play(&dump, at_scale(factor));
        for (vector_level, threads) in VectorLevel::available().zip([3, 1, 2, 1]) {
            let actual = play(&dump, Settings { vector_level, threads, ..at_scale(factor) });
            assert_eq!(actual.frames, expected.frames, "seed {seed}, {vector_level}, {threads} threads");
        }
    }
}

#[test]
fn the_guest_sees_the_same_at_any_scale() {
    for (seed, factor) in (200..).zip(FACTORS) {
        let dump = random::timed_stream(seed);
        let mut native = Host::after(&dump, timed());
        let mut upscaled = Host::after(&dump, Settings { scale: at_scale(factor).scale, ..timed() });
        assert!(upscaled.reads == native.reads, "seed {seed}");
        assert!(upscaled.gpu.save_state() == native.gpu.save_state(), "seed {seed}");
        assert!((0..HEIGHT).all(|y| upscaled.gpu.native_row(y) == native.gpu.row(y)), "seed {seed}");

        let mut loaded = Gpu::new(*upscaled.gpu.settings());
        loaded.load_state(&native.gpu.save_state()).unwrap();
        assert_eq!(Frame::of(&mut loaded), Frame::of(&mut upscaled.gpu), "seed {seed}");
    }
}
