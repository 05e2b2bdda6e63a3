//! Pictures of the rendering engine's buffers, and of the textures.

use std::collections::HashSet;
use std::ops::Range;

use nitrogx::debug::{EdgeFacing, FinalPixel, Inspection, Scene, Texture};
use nitrogx::{DisplayControl, HEIGHT, Pixel, TextureFormat, WIDTH};
use nitrogx_dump::Error;

use super::{Folder, drawn_column};
use crate::Bitmap;

type Rgba = [u8; 4];
/// A file's name, and what it shows.
pub(super) type KeyLine = (&'static str, String);

const BLACK: Rgba = gray(0);
const WHITE: Rgba = gray(u8::MAX);
const RED: Rgba = [255, 64, 64, 255];
const GREEN: Rgba = [64, 224, 64, 255];
const BLUE: Rgba = [64, 128, 255, 255];
const YELLOW: Rgba = [255, 224, 0, 255];
const FULL_COVERAGE: u32 = 31;
const FULL_FOG: u32 = 128;

const fn gray(level: u8) -> Rgba {
    [level, level, level, u8::MAX]
}

/// From black at 0 to white at `most`.
fn ramp(value: u32, most: u32) -> Rgba {
    gray((u64::from(value) * 255 / u64::from(most.max(1))) as u8)
}

/// A colour of its own for each polygon ID, far from those of its neighbours, and never black.
fn id_color(id: u8) -> Rgba {
    // Bits 0 and 3 go to red, 1 and 4 to green, and 2 and 5 to blue; the lower of each pair counts for more.
    let channel = |bit: u8| 63 + 128 * ((id >> bit) & 1) + 64 * ((id >> (bit + 3)) & 1);
    [channel(0), channel(1), channel(2), u8::MAX]
}

fn edge_color(pixel: &FinalPixel) -> Rgba {
    match pixel.top.edge {
        _ if pixel.is_marked => WHITE,
        Some(EdgeFacing::Sideways) => RED,
        Some(EdgeFacing::Up) => GREEN,
        Some(EdgeFacing::Down) => BLUE,
        None => BLACK,
    }
}

fn stencil_color(pixel: &FinalPixel) -> Rgba {
    match pixel.stencil {
        [true, true] => WHITE,
        [true, false] => YELLOW,
        [false, true] => BLUE,
        [false, false] => BLACK,
    }
}

/// Writes each buffer as the display would show it under this value of `BG0HOFS`.
pub(super) fn write_buffers(folder: &Folder<'_>, inspection: &Inspection, scroll: u16) -> Result<Vec<KeyLine>, Error> {
    let write = |file: &'static str, meaning: &str, color: &dyn Fn(&FinalPixel) -> Rgba| {
        let shown = |row: &[FinalPixel], x| drawn_column(x, scroll).map(|x| color(&row[x])).unwrap_or_default();
        let pixels = inspection.pixels.chunks(WIDTH).flat_map(|row| (0..WIDTH).map(move |x| shown(row, x)));
        folder.save(file, &Bitmap::new([WIDTH, HEIGHT], pixels).to_png().bytes).map(|()| (file, meaning.to_owned()))
    };

    // A scene's depths crowd together, so each is shown by its rank among them.
    let mut depths: Vec<_> = inspection.pixels.iter().map(|pixel| pixel.top.depth).collect();
    depths.sort_unstable();
    depths.dedup();
    let last = depths.len() - 1;
    let depth = |pixel: &FinalPixel| ramp(depths.partition_point(|&depth| depth < pixel.top.depth) as u32, last as u32);
    let overdraw = inspection.pixels.iter().map(|pixel| u32::from(pixel.overdraw)).max().unwrap_or(0);

    Ok(vec![
        write("color.png", "the frame", &|pixel| pixel.output.to_rgba8())?,
        write("depth.png", &format!("by rank, from black {:#08x} to white {:#08x}", depths[0], depths[last]), &depth)?,
        write("opaque-ids.png", "a colour for each polygon ID", &|pixel| id_color(pixel.top.opaque_id))?,
        write("translucent-ids.png", "the same colours; black: none", &|pixel| {
            pixel.top.translucent_id.map_or(BLACK, id_color)
        })?,
        write("edges.png", "red: side; green: top; blue: bottom; white: outlined by edge marking", &edge_color)?,
        write("coverage.png", "from black 0 to white 31", &|pixel| ramp(pixel.top.coverage.into(), FULL_COVERAGE))?,
        write("fog.png", "density from black 0 to white 128; blue: no fog flag", &|pixel| {
            if pixel.top.fog { ramp(pixel.fog_density.into(), FULL_FOG) } else { BLUE }
        })?,
        write(
            "stencil.png",
            "after each row's last mask; yellow: top layer; blue: second; white: both",
            &stencil_color,
        )?,
        write("overdraw.png", &format!("from black 0 polygons to white {overdraw}"), &|pixel| {
            ramp(pixel.overdraw.into(), overdraw)
        })?,
    ])
}

/// Writes each texture of the polygons with these numbers.
pub(super) fn write_textures(folder: &Folder<'_>, scene: &Scene, drawn: Range<usize>) -> Result<KeyLine, Error> {
    const FOLDER: &str = "textures/";
    if !scene.registers.control.contains(DisplayControl::TEXTURING) {
        return Ok((FOLDER, "none: DISP3DCNT turns texturing off".into()));
    }
    let textures: HashSet<_> =
        scene.polygons.sorted().take(drawn.end).skip(drawn.start).filter_map(Texture::of).collect();
    for &texture in &textures {
        let size = [texture.parameters().width(), texture.parameters().height()];
        let bitmap = Bitmap::new(size, texture.decode(&scene.memory).into_iter().map(Pixel::to_rgba8));
        folder.save(&format!("{FOLDER}{}", texture_file_name(texture)), &bitmap.to_png().bytes)?;
    }
    Ok((FOLDER, format!("{} decoded, named by address, size, format and PLTT_BASE", textures.len())))
}

/// Tells every texture from every other.
pub(super) fn texture_file_name(texture: Texture) -> String {
    let parameters = texture.parameters();
    let format = format!("{:?}", parameters.format()).to_lowercase();
    let mut parts =
        vec![format!("{:05x}-{}x{}-{format}", parameters.address(), parameters.width(), parameters.height())];
    parts.extend((parameters.format() != TextureFormat::Direct).then(|| format!("{:04x}", texture.palette())));
    parts.extend(parameters.transparent_zero().then(|| "transparent0".into()));
    parts.join("-") + ".png"
}
