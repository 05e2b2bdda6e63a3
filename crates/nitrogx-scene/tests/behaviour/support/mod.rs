//! What the tests share: a stage to draw on, and ways to look at the result.

mod frame;
pub(crate) mod host;
pub(crate) mod model;
pub(crate) mod status;

use std::sync::LazyLock;

use nitrogx::gxd::Width;
use nitrogx::{DisplayControl, Primitive, Rgb5, Settings, register};
use nitrogx_scene::{Mat4, RearPlane, Scene, Style, Vertex};

pub(crate) use frame::Frame;
pub(crate) use host::{Host, Playback, play};

pub(crate) const BLACK: Rgb5 = Rgb5::new(0, 0, 0);
pub(crate) const WHITE: Rgb5 = Rgb5::new(31, 31, 31);
pub(crate) const RED: Rgb5 = Rgb5::new(31, 0, 0);
pub(crate) const GREEN: Rgb5 = Rgb5::new(0, 31, 0);
pub(crate) const BLUE: Rgb5 = Rgb5::new(0, 0, 31);
pub(crate) const SOLID: Style = Style::SOLID;
pub(crate) const PLAIN: DisplayControl = DisplayControl::empty();

pub(crate) static SHOWCASE: LazyLock<Vec<u8>> = LazyLock::new(nitrogx_scene::showcase);

/// A scene in screen space that draws in white on opaque black.
pub(crate) fn stage(control: DisplayControl) -> Scene {
    let mut scene = Scene::new();
    scene.display(control);
    scene.rear_plane(RearPlane::of(BLACK));
    scene.screen_space();
    scene.color(WHITE);
    scene
}

/// Short ways to draw on the [`stage`].
pub(crate) trait Draw {
    /// A triangle or a quad, by its corners in pixels.
    fn polygon(&mut self, style: Style, color: Rgb5, corners: &[[i32; 2]], z: f32);
    /// A rectangle that faces the viewer, by its left, top, right and bottom.
    fn rectangle(&mut self, style: Style, color: Rgb5, sides: [i32; 4], z: f32);
    /// Makes each vertex's z its w, and its clip-space z 0.
    fn use_z_as_w(&mut self);
    /// Expects these values in consecutive words of registers.
    fn expect_words(&mut self, first: u32, values: &[i32]);
    /// Expects these counts in `RAM_COUNT`.
    fn expect_stored(&mut self, polygons: u32, vertices: u32);
}

impl Draw for Scene {
    fn polygon(&mut self, style: Style, color: Rgb5, corners: &[[i32; 2]], z: f32) {
        let primitive = if corners.len() == 3 { Primitive::Triangles } else { Primitive::Quads };
        self.draw(style, primitive, corners.iter().map(|&[x, y]| Vertex::pixel(x, y, z).color(color)));
    }

    fn rectangle(&mut self, style: Style, color: Rgb5, [left, top, right, bottom]: [i32; 4], z: f32) {
        self.color(color);
        self.sprite(style, [left, top], [right - left, bottom - top], z);
    }

    fn use_z_as_w(&mut self) {
        let (x, y, z) = ([1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0]);
        self.projection(Mat4::from_cols_array_2d(&[x, y, z, [0.0; 4]]));
    }

    fn expect_words(&mut self, first: u32, values: &[i32]) {
        for (offset, &value) in (first..).step_by(4).zip(values) {
            self.expect(Width::Word, offset, value as u32);
        }
    }

    fn expect_stored(&mut self, polygons: u32, vertices: u32) {
        self.expect(Width::Word, register::RAM_COUNT, polygons | (vertices << 16));
    }
}

/// Ends the frame, replays the scene, and gives its last frame.
#[track_caller]
pub(crate) fn render(mut scene: Scene) -> Frame {
    scene.end_frame();
    replay(scene).pop().unwrap()
}

/// Replays the scene, and fails if a read does not give what the scene expects.
#[track_caller]
pub(crate) fn replay(scene: Scene) -> Vec<Frame> {
    let dump = scene.finish();
    let Playback { frames, mismatches } = play(&dump, Settings::default());
    assert_eq!(mismatches.iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
    if model::is_present() && !host::is_timed(&dump) {
        assert_eq!(frames, model::frames(&dump), "the model draws something else");
    }
    frames
}
