//! Joins PNGs into an animated one.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use nitrogx_dump::{Error, Output};
use png::chunk::{self, ChunkType};
use png::{AnimationControl, FrameControl};

use crate::Png;
use crate::error::{at, invalid};

const FRAMES_PER_SECOND: u16 = 60;
/// The signature and the `IHDR` chunk, with which every PNG starts.
const HEADER_SIZE: usize = 33;

/// An animated PNG that loops at 60 frames a second. It appears whole at [`finish`](Self::finish), or not at all.
///
/// The file must state its number of frames before the first, so they wait in a nameless file beside it, not in memory.
#[derive(Debug)]
pub struct Animation {
    path: PathBuf,
    chunks: BufWriter<File>,
    /// The first frame's.
    header: Vec<u8>,
    frames: u32,
    /// Numbers the `fcTL` and `fdAT` chunks.
    sequence: u32,
}

impl Animation {
    /// Starts an animation.
    ///
    /// # Errors
    /// If its folder cannot be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        // The errors of `tempfile` would name a file that the user never chose.
        folder.metadata().map_err(at(path))?;
        let chunks = tempfile::tempfile_in(folder).map_err(|error| at(path)(error.kind().into()))?;
        Ok(Self { path: path.into(), chunks: BufWriter::new(chunks), header: Vec::new(), frames: 0, sequence: 0 })
    }

    /// Adds a frame.
    ///
    /// # Errors
    /// If it cannot be written, or its size is not the first frame's.
    pub fn push(&mut self, frame: &Png) -> Result<(), Error> {
        let (header, chunks) = frame.bytes.split_at(HEADER_SIZE);
        if self.frames == 0 {
            self.header = header.into();
        } else if self.header != header {
            return Err(invalid(&self.path, "the frames of an animation must have one size"));
        }
        self.write_frame(frame.size, chunks).map_err(at(&self.path))
    }

    fn write_frame(&mut self, [width, height]: [usize; 2], chunks: &[u8]) -> io::Result<()> {
        let control = FrameControl {
            sequence_number: self.next_in_sequence(),
            width: width as u32,
            height: height as u32,
            delay_num: 1,
            delay_den: FRAMES_PER_SECOND,
            ..FrameControl::default()
        };
        control.encode(&mut self.chunks)?;
        for data in image_data(chunks) {
            if self.frames == 0 {
                write_chunk(&mut self.chunks, chunk::IDAT, &[data])?;
            } else {
                let number = self.next_in_sequence().to_be_bytes();
                write_chunk(&mut self.chunks, chunk::fdAT, &[&number, data])?;
            }
        }
        self.frames += 1;
        Ok(())
    }

    fn next_in_sequence(&mut self) -> u32 {
        self.sequence += 1;
        self.sequence - 1
    }

    /// Puts the file in place.
    ///
    /// # Errors
    /// If it has no frames, or cannot be written. An existing file is then as it was.
    pub fn finish(mut self) -> Result<(), Error> {
        if self.frames == 0 {
            return Err(invalid(&self.path, "there are no frames to animate"));
        }
        let mut output = Output::create(&self.path)?;
        self.write_file(&mut output).map_err(at(&self.path))?;
        output.finish()
    }

    fn write_file(&mut self, out: &mut Output) -> io::Result<()> {
        out.write_all(&self.header)?;
        AnimationControl { num_frames: self.frames, num_plays: 0 }.encode(out)?;
        self.chunks.rewind()?;
        io::copy(self.chunks.get_mut(), out)?;
        write_chunk(out, chunk::IEND, &[])
    }
}

/// The contents of each `IDAT` chunk. A chunk is a length, a type, the contents and a checksum.
fn image_data(mut chunks: &[u8]) -> impl Iterator<Item = &[u8]> {
    let next = move || {
        let (length, rest) = chunks.split_first_chunk()?;
        let (kind, rest) = rest.split_first_chunk()?;
        let (data, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        chunks = rest.get(size_of::<u32>()..)?;
        Some((ChunkType(*kind) == chunk::IDAT).then_some(data))
    };
    std::iter::from_fn(next).flatten()
}

fn write_chunk(out: &mut impl Write, kind: ChunkType, parts: &[&[u8]]) -> io::Result<()> {
    out.write_all(&(parts.iter().map(|part| part.len()).sum::<usize>() as u32).to_be_bytes())?;
    let mut checksum = crc32fast::Hasher::new();
    for part in [&kind.0[..]].iter().chain(parts) {
        checksum.update(part);
        out.write_all(part)?;
    }
    out.write_all(&checksum.finalize().to_be_bytes())
}
