//! The showcase's textures, all computed.

use glam::Vec2;
use nitrogx::{Rgb5, TexcoordSource, Wrap};

use super::{WHITE, gradient, wave};
use crate::{Image, Scene, Texture};

pub(super) struct Paints {
    pub(super) ripples: Texture,
    pub(super) surf: Texture,
    pub(super) grass: Texture,
    pub(super) cliff: Texture,
    pub(super) masonry: Texture,
    pub(super) tiles: Texture,
    pub(super) lattice: Texture,
    pub(super) stripes: Texture,
    pub(super) wood: Texture,
    pub(super) leaves: Texture,
    pub(super) blossom: Texture,
    pub(super) stone: Texture,
    pub(super) canvas: Texture,
    pub(super) red: Texture,
    pub(super) glass: Texture,
}

impl Paints {
    pub(super) fn upload(scene: &mut Scene) -> Self {
        let mut tiled = |image: Image| scene.upload(&image).wrap(Wrap::Repeat, Wrap::Repeat);
        let plain = |red, green, blue| Image::paletted([8, 8], &[Rgb5::new(red, green, blue)], |_, _| 0);
        Self {
            ripples: tiled(ripples()),
            surf: tiled(surf()).source(TexcoordSource::Texcoord),
            grass: tiled(grass()),
            cliff: tiled(courses([[15, 9, 8], [23, 15, 10], [27, 19, 12]])),
            masonry: tiled(courses([[26, 22, 18], [30, 28, 23], [31, 31, 28]])),
            tiles: tiled(courses([[20, 4, 5], [28, 7, 5], [31, 11, 7]])),
            lattice: tiled(lattice()),
            stripes: tiled(stripes()),
            wood: tiled(plain(18, 10, 5)),
            leaves: tiled(plain(6, 22, 9)),
            blossom: tiled(plain(31, 19, 22)),
            stone: tiled(plain(20, 19, 20)),
            canvas: tiled(plain(31, 31, 30)),
            red: tiled(plain(29, 6, 5)),
            glass: tiled(plain(4, 11, 20)),
        }
    }
}

/// A fixed number from 0 to 1 for each pair.
fn noise(x: u32, y: u32) -> f32 {
    let stir = |value: u32| (value ^ (value >> 15)).wrapping_mul(0x9E37_79B1);
    (stir(stir(stir(x + 1) ^ y)) >> 24) as f32 / 255.0
}

/// A net of light: the borders between the cells around scattered points.
fn ripples() -> Image {
    const CELLS: u32 = 4;
    Image::translucent([128, 128], &[Rgb5::new(24, 31, 31)], |s, t| {
        let at = Vec2::new(s as f32, t as f32) / 128.0;
        let bent = (at + 0.016 * Vec2::new(wave(5.0 * at.y), wave(5.0 * at.x))) * CELLS as f32 + 2.0;
        let distance = |cell: u32| {
            let (column, row) = (cell % (CELLS + 4), cell / (CELLS + 4));
            let jitter = Vec2::new(noise(column % CELLS, row % CELLS), noise(column % CELLS + 9, row % CELLS));
            bent.distance(Vec2::new(column as f32, row as f32) + 0.1 + 0.8 * jitter)
        };
        let mut distances: Vec<f32> = (0..(CELLS + 4) * (CELLS + 4)).map(distance).collect();
        distances.sort_by(f32::total_cmp);
        let nearness = (1.0 - (distances[1] - distances[0]) / 0.2).max(0.0);
        (0, (nearness * nearness * 15.0) as u8)
    })
}

/// A scalloped wave with a sharp front and a fading wake.
fn surf() -> Image {
    Image::translucent([64, 64], &[WHITE], |s, t| {
        let behind = (t as f32 + 64.0 + 4.0 * wave(s as f32 / 64.0) + 2.0 * wave(s as f32 / 32.0 + 0.2)) % 64.0;
        (0, (behind * 12.0).min(46.0 - 1.2 * behind).min(30.0) as u8)
    })
}

/// Patches of green, with a few flowers.
fn grass() -> Image {
    Image::direct([64, 64], |s, t| {
        let [x, y] = [s, t].map(|texel| texel as f32 / 64.0);
        let patches = wave(x + 0.2 * wave(2.0 * y)) + wave(y + 0.2 * wave(2.0 * x + 0.3));
        let green = gradient(&[[11, 24, 7], [18, 28, 8]], 0.4 + 0.22 * patches + 0.2 * noise(s, t));
        Some(if noise(t + 64, s) > 0.99 { Rgb5::new(31, 30, 16) } else { green })
    })
}

/// Staggered blocks between joints, in shades from the first colour to the last.
fn courses(shades: [[u8; 3]; 3]) -> Image {
    let palette: Vec<Rgb5> = (0..16).map(|index| gradient(&shades, index as f32 / 7.5)).collect();
    Image::paletted([64, 64], &palette, |s, t| {
        let (row, along) = (t / 8, (s + t / 8 * 8 + (noise(t / 8, 99) * 5.0) as u32) % 64);
        if t % 8 == 7 || along % 16 == 0 { 1 } else { 6 + (noise(along / 16, row) * 9.0) as u8 }
    })
}

/// Cloth over a wooden frame.
fn lattice() -> Image {
    let palette = [Rgb5::new(31, 30, 26), Rgb5::new(24, 17, 11)];
    Image::paletted([16, 16], &palette, |s, t| u8::from(s < 2 || t < 2))
}

fn stripes() -> Image {
    let palette = [Rgb5::new(31, 7, 8), Rgb5::new(31, 30, 26), Rgb5::new(31, 23, 4), Rgb5::new(31, 30, 26)];
    Image::paletted([64, 8], &palette, |s, _| (s / 16) as u8)
}
