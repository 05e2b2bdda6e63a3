//! The sky and its clouds, drawn flat behind everything.

use glam::Vec2;
use nitrogx::{Primitive, WIDTH};

use super::{circle, gradient};
use crate::{Scene, Style, Vertex};

/// The row at which the sea meets the sky.
const HORIZON: f32 = 44.0;

/// The puffs of each cloud, as the column, height and radius in pixels.
const CLOUDS: [&[[f32; 3]]; 2] = [
    &[[16., 15., 15.], [36., 9., 12.], [-2., 7., 13.], [52., 2., 10.], [22., 2., 11.], [66., -2., 8.]],
    &[[226., 13., 13.], [246., 17., 16.], [208., 4., 11.], [234., 1., 11.], [193., -1., 8.], [256., 2., 10.]],
];

pub(super) fn draw(scene: &mut Scene) {
    scene.screen_space();
    let stops = [[31, 27, 22], [26, 27, 27], [17, 24, 30], [11, 20, 30], [8, 17, 29]];
    scene.grid(Style::SOLID, [1, 4], |column, row| {
        let y = (HORIZON * (1.0 - row as f32 / 4.0)) as i32;
        Vertex::pixel((column * WIDTH) as i32, y, 0.999).color(gradient(&stops, row as f32))
    });
    for cloud in CLOUDS {
        for (layer, &[x, height, radius]) in cloud.iter().enumerate() {
            puff(scene, Vec2::new(x, HORIZON - height), radius, 0.998 - layer as f32 * 0.0005);
        }
    }
}

/// A disc that is white on top and melts into the haze below.
fn puff(scene: &mut Scene, centre: Vec2, radius: f32, z: f32) {
    const BANDS: usize = 8;
    let rim = |band: usize, side: f32| {
        let around = circle((band as f32 + 0.5) / (2 * BANDS + 2) as f32);
        let point = (centre + radius * Vec2::new(side * around.y, -around.x)).min(Vec2::new(f32::MAX, HORIZON));
        let light = (HORIZON - point.y) / 14.0 + 0.5 * around.x * f32::from(point.y < HORIZON);
        let color = gradient(&[[31, 27, 22], [31, 28, 27], [31, 31, 31]], light);
        Vertex::at((point / WIDTH as f32).extend(z)).color(color)
    };
    scene.draw(Style::SOLID, Primitive::QuadStrip, (0..=BANDS).flat_map(|band| [rim(band, -1.0), rim(band, 1.0)]));
}
