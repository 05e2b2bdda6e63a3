//! Pictures at eight bits a channel, to and from PNG.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use nitrogx::{Picture, Scale};
use nitrogx_dump::{Error, Output};
use png::{ColorType, Compression, Transformations};

use crate::error::{at, invalid};

/// The name of a frame's PNG in a folder of frames: `0000.png`, `0001.png` and so on.
pub fn frame_file_name(frame: u64) -> String {
    format!("{frame:04}.png")
}

/// A picture as a PNG holds it: red, green, blue and alpha, at eight bits each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub(crate) size: [usize; 2],
    rgba: Vec<u8>,
    /// False for a file with no alpha channel, which is compared on colour alone.
    pub(crate) has_alpha: bool,
}

/// An encoded [`Bitmap`].
#[derive(Clone, Debug)]
pub struct Png {
    pub(crate) size: [usize; 2],
    pub(crate) bytes: Vec<u8>,
}

impl From<&Picture> for Bitmap {
    fn from(picture: &Picture) -> Self {
        Self { size: [picture.width(), picture.height()], rgba: picture.to_rgba8(), has_alpha: true }
    }
}

impl Bitmap {
    /// `pixels` must fill the size.
    pub(crate) fn new(size: [usize; 2], pixels: impl Iterator<Item = [u8; 4]>) -> Self {
        Self { size, rgba: pixels.collect::<Vec<_>>().into_flattened(), has_alpha: true }
    }

    /// Reads a PNG of any colour type and depth, interlaced or not.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is larger than a frame at the largest scale.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let damaged = |error| invalid(path, format!("this is not a sound PNG: {error}"));
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path).map_err(at(path))?));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);

        let header = decoder.read_header_info().map_err(damaged)?;
        let size @ [width, height] = [header.width as usize, header.height as usize];
        let [most_width, most_height] = [Scale::MAX.width(), Scale::MAX.height()];
        if width > most_width || height > most_height {
            return Err(invalid(path, format!("{width}x{height} is over the limit of {most_width}x{most_height}")));
        }

        let mut reader = decoder.read_info().map_err(damaged)?;
        let (color_type, _) = reader.output_color_type();
        let mut samples = vec![0; width * height * color_type.samples()];
        reader.next_frame(&mut samples).map_err(damaged)?;
        let has_alpha = matches!(color_type, ColorType::Rgba | ColorType::GrayscaleAlpha);
        Ok(Self { size, rgba: to_rgba(samples, color_type), has_alpha })
    }

    /// The width and the height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Every pixel, top row first.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// Encodes the picture, for speed more than for size.
    #[expect(clippy::missing_panics_doc, reason = "only a wrong size could fail, and no bitmap has one")]
    pub fn to_png(&self) -> Png {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.set_compression(Compression::Fast);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.rgba));
        written.expect("a bitmap is never empty, and has every pixel");
        Png { size: self.size, bytes }
    }
}

fn to_rgba(samples: Vec<u8>, color_type: ColorType) -> Vec<u8> {
    fn widen<const N: usize>(samples: &[u8], widen: impl Fn([u8; N]) -> [u8; 4]) -> Vec<u8> {
        samples.as_chunks().0.iter().copied().map(widen).collect::<Vec<_>>().into_flattened()
    }
    match color_type {
        ColorType::Grayscale => widen(&samples, |[gray]| [gray, gray, gray, u8::MAX]),
        ColorType::GrayscaleAlpha => widen(&samples, |[gray, alpha]| [gray, gray, gray, alpha]),
        ColorType::Rgb => widen(&samples, |[red, green, blue]| [red, green, blue, u8::MAX]),
        // The decoder has looked up any palette.
        ColorType::Rgba | ColorType::Indexed => samples,
    }
}

impl Png {
    /// Writes the file, which appears whole or not at all.
    ///
    /// # Errors
    /// If it cannot be written. An existing file is then as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Output::save(path, &self.bytes)
    }
}
