//! A frame dump inside a PNG screenshot.

use std::io;

use nitrogx::{HEIGHT, Picture, WIDTH};

use super::Error;

/// The first bytes of a PNG.
pub(crate) const MAGIC: [u8; 8] = *b"\x89PNG\r\n\x1a\n";
const CHUNK: [u8; 4] = *b"ndSf";

/// The frame dump in a PNG, and its offset. No checksum counts, since melonDS leaves this chunk's zero.
pub(super) fn extract(png: &[u8]) -> Result<(&[u8], u64), Error> {
    let fault = |offset: usize, cause: &str| Err(Error { offset: offset as u64, cause: cause.into() });
    if !png.starts_with(&MAGIC) {
        return fault(0, "this is not a PNG");
    }
    let mut offset = MAGIC.len();
    while let Some(&[a, b, c, d, ref name @ ..]) = png.get(offset..offset + 8) {
        let Some(contents) = png[offset + 8..].get(..u32::from_be_bytes([a, b, c, d]) as usize) else {
            return fault(offset, "the PNG is cut short in this chunk");
        };
        if name == CHUNK {
            return Ok((contents, offset as u64 + 8));
        }
        offset += 12 + contents.len();
    }
    fault(png.len(), "the PNG has no ndSf chunk; a picture editor may have dropped it")
}

/// A PNG of the picture that holds the frame dump.
pub(super) fn embed(dump: &[u8], picture: &Picture) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.to_rgba8())?;
    writer.write_chunk(png::chunk::ChunkType(CHUNK), dump)?;
    writer.finish()?;
    Ok(bytes)
}
