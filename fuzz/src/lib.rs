//! What the fuzz targets share.

use std::fs;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use nitrogx::Settings;
use nitrogx_dump::{Error, Input, Replay};
use tempfile::TempDir;

/// A few bytes can ask for any number of frames, or expand to any size.
const MAX_FRAMES: usize = 4;
const MAX_PLAIN_SIZE: u64 = 1 << 20;

/// The fuzzer's input as a file, in a folder of its own.
pub struct Case {
    folder: TempDir,
    /// The file.
    pub path: PathBuf,
}

impl Case {
    /// Saves the input under a name.
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        Self { folder, path }
    }

    /// Converts the file to another beside it.
    pub fn convert(&self, name: &str, frames: Option<Range<u64>>) -> Result<PathBuf, Error> {
        let output = self.folder.path().join(name);
        nitrogx_dump::convert(&self.path, &output, frames, |_| {}).map(|()| output)
    }
}

/// A file as plain `.gxd` bytes, unless it is faulty or too long.
pub fn plain(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let size = Input::open(path).ok()?.take(MAX_PLAIN_SIZE).read_to_end(&mut bytes).ok()?;
    (size < MAX_PLAIN_SIZE as usize).then_some(bytes)
}

/// The first few frames of a file, up to any fault.
pub fn pictures(path: &Path) -> Vec<Vec<u8>> {
    let Ok(mut replay) = Replay::open(path, Settings::default()) else { return Vec::new() };
    let next = || replay.next_frame().ok()?.map(|_| replay.gpu().picture().as_bytes().to_vec());
    std::iter::from_fn(next).take(MAX_FRAMES).collect()
}
