//! Goldens as one text file, with a hash for each frame.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use nitrogx::{Picture, Scale};
use nitrogx_dump::{Error, Output};
use twox_hash::XxHash3_64;

use super::{Check, Failure, Goldens};
use crate::Mismatch;
use crate::error::{at, invalid};

/// Room for over two million frames.
const MAX_FILE_SIZE: u64 = 64 << 20;
const HASH_DIGITS: usize = 16;

pub(super) struct Hashes {
    path: PathBuf,
    /// The scale that the file states.
    scale: Scale,
    /// The scale of this run's frames.
    drawn_at: Scale,
    frames: BTreeMap<u64, u64>,
}

impl Hashes {
    pub(super) fn path(stem: &Path) -> PathBuf {
        let mut path = stem.as_os_str().to_owned();
        path.push(".hashes");
        path.into()
    }

    /// Blessing replaces a file that makes no sense, such as one with a merge conflict.
    pub(super) fn open(stem: &Path, check: &Check) -> Result<Self, Error> {
        let (path, drawn_at) = (Self::path(stem), check.settings.scale);
        let mut file = Self { path, scale: Scale::NATIVE, drawn_at, frames: BTreeMap::new() };
        let text = read_text(&file.path).map_err(at(&file.path))?;
        match file.parse(&text) {
            Err(_) if check.bless => file.frames.clear(),
            parsed => parsed?,
        }
        Ok(file)
    }

    fn parse(&mut self, text: &str) -> Result<(), Error> {
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            self.parse_line(line).map_err(|cause| invalid(&self.path, format!("line {number}: {cause}")))?;
        }
        Ok(())
    }

    fn parse_line(&mut self, line: &str) -> Result<(), &'static str> {
        let mut words = line.split('#').next().unwrap_or(line).split_whitespace();
        match [words.next(), words.next(), words.next()] {
            [None, ..] => Ok(()),
            [Some(key), Some(scale), None] if key.eq_ignore_ascii_case("scale") => {
                self.scale = scale.parse().ok().and_then(Scale::new).ok_or("expected a scale of 1 to 8")?;
                Ok(())
            }
            [Some(frame), Some(hash), None] => {
                let frame = frame.parse().or(Err("expected a frame number"))?;
                let hash = u64::from_str_radix(hash, 16).ok().filter(|_| hash.len() == HASH_DIGITS);
                let earlier = self.frames.insert(frame, hash.ok_or("expected a hash of 16 hexadecimal digits")?);
                earlier.map_or(Ok(()), |_| Err("this frame already has a hash"))
            }
            _ => Err("expected a frame number and a hash"),
        }
    }
}

/// A missing file is an empty one.
fn read_text(path: &Path) -> io::Result<String> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(String::new()),
        file => file?,
    };
    if file.metadata()?.len() > MAX_FILE_SIZE {
        return Err(io::Error::other(format!("the file is over the limit of {} MiB", MAX_FILE_SIZE >> 20)));
    }
    let mut bytes = Vec::new();
    DecodeReaderBytesBuilder::new().build(file.take(MAX_FILE_SIZE)).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// XXH3 of the raw frame. Transparent pixels count as zeros, since their colour is not compared.
fn hash(picture: &Picture) -> u64 {
    let (mut hasher, mut visible) = (XxHash3_64::new(), Vec::new());
    for row in picture.pixels().chunks(picture.width()) {
        visible.clear();
        visible.extend(row.iter().map(|pixel| if pixel.alpha == 0 { 0 } else { pixel.to_bits() }.to_le_bytes()));
        hasher.write(visible.as_flattened());
    }
    hasher.finish()
}

impl Goldens for Hashes {
    fn frames(&self) -> Vec<u64> {
        self.frames.keys().copied().collect()
    }

    fn has(&self, frame: u64) -> bool {
        self.frames.contains_key(&frame)
    }

    fn compare(&self, frame: u64, picture: &Picture) -> Result<Option<Failure>, Error> {
        if self.scale != self.drawn_at {
            let [expected, actual] = [self.scale, self.drawn_at].map(|scale| [scale.width(), scale.height()]);
            return Ok(Some(Failure::Picture { frame, mismatch: Mismatch::Size { expected, actual } }));
        }
        Ok((self.frames.get(&frame) != Some(&hash(picture))).then_some(Failure::Hash { frame }))
    }

    fn write(&mut self, frame: u64, picture: &Picture) -> Result<(), Error> {
        self.frames.insert(frame, hash(picture));
        Ok(())
    }

    fn remove(&mut self, frame: u64) -> Result<(), Error> {
        self.frames.remove(&frame);
        Ok(())
    }

    fn save(&self) -> Result<(), Error> {
        let mut text = format!("# Frame hashes, written by `nitrogx check --bless`.\nscale {}\n", self.drawn_at);
        for (frame, hash) in &self.frames {
            _ = writeln!(text, "{frame:04} {hash:0HASH_DIGITS$x}");
        }
        Output::save(&self.path, text.as_bytes())
    }
}
